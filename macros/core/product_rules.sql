{# Whether a row's product_id, or one of its category columns, is on the lists `<kind>_products` and `<kind>_categories`. #}
{% macro is_listed(kind, product_id='product_id', categories=['category', 'subcategory']) -%}
    {%- set listed_categories = endcap.setting(kind ~ '_categories') | map('lower') | list -%}
    (
        {{ endcap.is_in(product_id, endcap.setting(kind ~ '_products')) }}
        {%- for column in categories %} or {{ endcap.is_in('lower(' ~ column ~ ')', listed_categories) }}{% endfor %}
    )
{%- endmacro %}


{#
    The products that may be offered at each cutoff_at of `cutoffs`. Unsold days count back from the last sale before
    the cut-off, so that a pause in the feed does not empty the shelves.
#}
{% macro offerable_products(cutoffs) -%}
    with last_sales as (
        select
            moments.cutoff_at,
            basket_lines.product_key,
            max(basket_lines.purchased_at) as last_sold_at
        from {{ cutoffs }} as moments
        inner join {{ ref('int_endcap__basket_lines') }} as basket_lines
            on coalesce(basket_lines.purchased_at < moments.cutoff_at, true)
        where coalesce(basket_lines.cancelled_at >= moments.cutoff_at, basket_lines.cancelled_at is null)
        group by all
    ),

    recency as (
        select
            cutoff_at,
            product_key,
            coalesce(
                last_sold_at + {{ endcap.setting('unsold_days') }} * interval '1' day
                >= max(last_sold_at) over (partition by cutoff_at),
                true
            ) as is_selling
        from last_sales
    )

    select
        moments.cutoff_at,
        products.product_key
    from {{ cutoffs }} as moments
    cross join {{ ref('int_endcap__products') }} as products
    left join recency
        on moments.cutoff_at is not distinct from recency.cutoff_at and products.product_key = recency.product_key
    where
        coalesce(products.is_available, recency.is_selling, false)
        and not {{ endcap.is_listed('never_offer') }}
{%- endmacro %}


{% macro is_non_merchandise_event(events, catalogue) -%}
    (
        not coalesce({{ catalogue }}.is_merchandise, true)
        or {{ endcap.is_listed('non_merchandise', events ~ '.product_id', [events ~ '.category']) }}
    )
{%- endmacro %}
