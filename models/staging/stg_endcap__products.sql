{{ config(post_hook="{{ endcap.check_staged('products') }}") }}

{% set groups = ['category', 'subcategory', 'brand', 'supplier'] %}
{% set description = ['product_name'] + groups %}
{% set others = ['retailer', 'unit_cost', 'unreadable_column', 'unreadable_value', 'set_aside_as'] %}
{% set columns = (['product_id'] + description + others) | join(', ') %}

with input as (
    select {{ columns }}, launched_at, is_available, is_merchandise, lower(restricted_kind) as restricted_kind
    from ({{ endcap.read_input('products') }}) as given
),

marked as (
    {{ endcap.mark_repeats('input', 'product_id') }}
),

-- A product may repeat, as when the input is the till export itself. Its fullest, commonest description is used.
repeated as (
    select
        *,
        count(*) over (partition by product_id, {{ description | join(', ') }}) as copies,
        {% for column in description -%}
            cast({{ column }} is null as int) {{ '+' if not loop.last }}
        {% endfor %} as blanks
    from marked
    where is_repeated
),

ranked as (
    select
        {{ columns }},
        launched_at,
        is_available,
        is_merchandise,
        restricted_kind,
        1 as preference
    from marked
    where not is_repeated

    union all

    select
        {{ columns }},
        min(launched_at) over (partition by product_id) as launched_at,
        bool_and(is_available) over (partition by product_id) as is_available,
        bool_and(is_merchandise) over (partition by product_id) as is_merchandise,
        min(restricted_kind) over (partition by product_id) as restricted_kind,
        row_number() over (
            partition by product_id
            order by
                blanks asc, copies desc,
                {% for column in description -%}
                    {{ column }} asc nulls last,
                {% endfor -%}
                unit_cost desc nulls last
        ) as preference
    from repeated
),

-- "Staples" and "STAPLES" are one group, under the commoner spelling.
{% for column in groups -%}
    {{ column }}_spellings as (
        select
            {{ column }} as written,
            first_value({{ column }}) over (
                partition by {{ endcap.folded(column) }} order by count(*) desc, {{ column }} desc
            ) as spelling
        from input
        group by {{ column }}
    ){{ ',' if not loop.last }}
{% endfor %}

select
    ranked.product_id,
    ranked.product_name,
    ranked.retailer,
    {% for column in groups -%}
        {{ column }}_spellings.spelling as {{ column }},
    {% endfor -%}
    ranked.unreadable_column,
    ranked.unreadable_value,
    cast(ranked.unit_cost as double) as unit_cost,
    ranked.launched_at,
    ranked.is_available,
    ranked.restricted_kind,
    coalesce(ranked.is_merchandise, true)
    and not {{ endcap.is_listed('non_merchandise', 'ranked.product_id', ['ranked.category', 'ranked.subcategory']) }}
        as is_merchandise,
    case
        when ranked.set_aside_as is not null then ranked.set_aside_as
        when ranked.product_id is null then 'missing_product_id'
        when ranked.preference > 1 then 'repeated_product_id'
    end as set_aside_reason
from ranked
{% for column in groups -%}
    left join {{ column }}_spellings on ranked.{{ column }} = {{ column }}_spellings.written
{% endfor %}
