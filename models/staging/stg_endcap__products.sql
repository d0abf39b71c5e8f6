{{ config(post_hook="{{ endcap.check_staged('products') }}") }}

{% set groups = ['category', 'subcategory', 'brand', 'supplier'] %}

with input as (
    {{ endcap.read_input('products', has_demo=true) }}
),

-- A product may repeat, as when the input is the till export itself. Its fullest, commonest description is used.
described as (
    select
        *,
        {% for column in groups -%}
            count(*) over (partition by {{ column }}) as {{ column }}_uses,
        {% endfor -%}
        count(*) over (
            partition by product_id, product_name, category, subcategory, brand, supplier
        ) as copies,
        {% for column in ['product_name'] + groups -%}
            cast({{ column }} is null as int) {{ '+' if not loop.last }}
        {% endfor %} as blanks
    from input
),

ranked as (
    select
        *,
        row_number() over (
            partition by product_id
            order by
                blanks asc, copies desc, product_name asc, category asc, subcategory asc, brand asc, supplier asc,
                unit_cost desc nulls last
        ) as preference
    from described
)

select
    product_id,
    product_name,
    -- "Staples" and "STAPLES" are one group, under the commoner spelling.
    {% for column in groups -%}
        first_value({{ column }}) over (
            partition by lower({{ column }}) order by {{ column }}_uses desc, {{ column }} desc
        ) as {{ column }},
    {% endfor -%}
    unreadable_column,
    unreadable_value,
    cast(unit_cost as double) as unit_cost,
    bool_and(is_available) over (partition by product_id) as is_available,
    coalesce(bool_and(is_merchandise) over (partition by product_id), true)
    and not {{ endcap.is_listed('non_merchandise') }} as is_merchandise,
    case
        when product_id is null then 'missing_product_id'
        when preference > 1 then 'repeated_product_id'
    end as set_aside_reason
from ranked
