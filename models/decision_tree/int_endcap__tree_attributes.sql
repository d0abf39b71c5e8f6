with members as (
    select
        members.item_key,
        products.product_id,
        count(*) over (partition by members.item_key) as product_count
    from {{ ref('int_endcap__tree_members') }} as members
    inner join {{ ref('int_endcap__products') }} as products on members.product_key = products.product_key
),

-- A brand or a subcategory has the value that most of its products have.
item_values as (
    select
        members.item_key,
        attributes.attribute,
        attributes.value
    from members
    inner join {{ ref('int_endcap__product_attributes') }} as attributes on members.product_id = attributes.product_id
    group by members.item_key, members.product_count, attributes.attribute, attributes.value
    having 2 * count(*) > members.product_count
)

select
    candidates.tree_key,
    candidates.leaf_index,
    item_values.attribute,
    item_values.value
from {{ ref('int_endcap__tree_candidates') }} as candidates
inner join item_values on candidates.item_key = item_values.item_key
where candidates.leaf_index is not null and item_values.attribute <> candidates.level
