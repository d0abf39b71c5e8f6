with listed as (
    select distinct unnest(cast([
        {% for product_id in endcap.setting('tree_delist') %}{{ endcap.quote_text(product_id) }}, {% endfor %}
    ] as string[])) as product_id
)

select
    listed.product_id,
    products.product_name,
    products.category,
    shelves.tree_id,
    case
        when shelves.product_id is not null then 'scored'
        when products.product_id is null then 'unknown_product'
        when not sales.is_on_sale then 'not_on_sale'
        else 'no_tree'
    end as status,
    shelves.protected_as,
    shelves.measure,
    shelves.weekly_demand * shelves.worth as weekly_value,
    shelves.weekly_demand * outcomes.worth_kept as weekly_value_moved,
    shelves.weekly_demand * (shelves.worth - outcomes.worth_kept) as weekly_loss,
    1 - outcomes.share_kept as walk_away_share
from listed
left join {{ ref('int_endcap__products') }} as products on listed.product_id = products.product_id
left join {{ ref('int_endcap__tree_sales') }} as sales on products.product_key = sales.product_key
left join {{ ref('int_endcap__tree_shelves') }} as shelves on listed.product_id = shelves.product_id
left join {{ ref('int_endcap__delist_steps') }} as outcomes on listed.product_id = outcomes.product_id
