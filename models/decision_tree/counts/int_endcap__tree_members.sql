{{ config(materialized='ephemeral') }}

with products as (
    select * from {{ ref('int_endcap__products') }}
),

members as (
    {% for level in endcap.setting('tree_levels') | unique | list or ['product'] %}
        select
            product_key,
            '{{ level }}' as level,
            {{ "'(all categories)'" if level == 'category' else "coalesce(category, '(no category)')" }} as category,
            {{ 'product_id' if level == 'product' else level }} as item_id,
            {{ 'product_name' if level == 'product' else level }} as item_name
        from products
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    *,
    cast(dense_rank() over (order by level, category, item_id) as int) as item_key
from members
where item_id is not null
