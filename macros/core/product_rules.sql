{# Whether a row's product_id, or one of its category columns, is on the lists `<kind>_products` and `<kind>_categories`. #}
{% macro is_listed(kind, product_id='product_id', categories=['category', 'subcategory']) -%}
    {%- set listed_categories = endcap.setting(kind ~ '_categories') | map('replace', 'İ', 'i') | map('replace', 'Σ', 'σ') | map('lower') | list -%}
    (
        {{ endcap.is_in(product_id, endcap.setting(kind ~ '_products')) }}
        {%- for column in categories %} or {{ endcap.is_in(endcap.folded(column), listed_categories) }}{% endfor %}
    )
{%- endmacro %}

{#
    Whether a sale is within endcap_unsold_days of the latest sale of all, which is what "still on sale" means. Counting back
    from that sale and not from the cut-off, a pause in the feed does not empty the shelves. An undated sale always is.
#}
{% macro is_recent_sale(sold_at, latest_at) -%}
    coalesce({{ sold_at }} + {{ endcap.setting('unsold_days') }} * interval '1' day >= {{ latest_at }}, true)
{%- endmacro %}

{# The products that may be offered at each cutoff_at of `cutoffs`. #}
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
            {{ endcap.is_recent_sale('last_sold_at', 'max(last_sold_at) over (partition by cutoff_at)') }} as is_selling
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
        and products.product_key not in (select product_key from {{ ref('int_endcap__restrictions') }} where promoted_to = 'nobody')
{%- endmacro %}

{# The products that go only to a cart or customer that already has their `restricted_kind`. #}
{% macro guarded_products() -%}
    (select product_key, kind as restricted_kind from {{ ref('int_endcap__restrictions') }} where promoted_to = 'its_buyers')
{%- endmacro %}

{% macro is_non_merchandise_event(events, catalogue) -%}
    (
        not coalesce({{ catalogue }}.is_merchandise, true)
        or {{ endcap.is_listed('non_merchandise', events ~ '.product_id', [events ~ '.category']) }}
    )
{%- endmacro %}

{# Whether a row's basket is small enough for its products to be paired. #}
{% macro is_paired_basket() -%}
    basket_key not in (select oversized.basket_key from {{ ref('int_endcap__oversized_baskets') }} as oversized)
{%- endmacro %}

{# The name of the first of the patterns that, put into `frame`, is found in the text. #}
{% macro first_match(text, patterns, frame) -%}
    case when false then ''
        {% for name, pattern in patterns.items() -%}
            when {{ endcap.matches(text, frame.format(pattern)) }} then '{{ name }}'
        {% endfor -%}
    end
{%- endmacro %}
