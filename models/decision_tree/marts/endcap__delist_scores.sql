with listed as (
    select distinct unnest(cast([
        {% for product_id in endcap.setting('tree_delist') %}{{ endcap.quote_text(product_id) }}, {% endfor %}
    ] as string[])) as product_id
)

select
    listed.product_id,
    products.product_name,
    products.category,
    review.tree_id,
    case
        when review.product_id is not null then 'scored'
        when products.product_id is null then 'unknown_product'
        when not products.is_on_sale then 'not_on_sale'
        else 'no_tree'
    end as status,
    review.protected_as,
    review.measure,
    review.demand * review.worth as weekly_value,
    review.demand * review.worth_kept_listed as weekly_value_moved,
    review.demand * (review.worth - review.worth_kept_listed) as weekly_loss,
    review.walks_listed as walk_away_share
from listed
left join {{ ref('int_endcap__range_products') }} as products on listed.product_id = products.product_id
left join {{ ref('int_endcap__range_review') }} as review on listed.product_id = review.product_id
