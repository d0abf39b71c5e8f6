{{ config(materialized='ephemeral') }}

with members as (
    {% for level in endcap.setting('tree_levels') | unique | list or ['product'] %}
        select
            products.product_key,
            '{{ level }}' as level,
            {{ "'(all categories)'" if level == 'category' else 'sorted.category' }} as category,
            products.{{ 'product_id' if level == 'product' else level }} as item_id,
            products.{{ 'product_name' if level == 'product' else level }} as item_name
        from {{ ref('int_endcap__products') }} as products
        inner join {{ ref('int_endcap__tree_groups') }} as sorted on products.product_key = sorted.product_key
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    *,
    cast(dense_rank() over (order by level, category, item_id) as int) as item_key
from members
where item_id is not null
