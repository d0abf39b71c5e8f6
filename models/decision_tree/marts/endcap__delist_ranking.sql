select
    review.tree_id,
    review.product_id,
    review.product_name,
    review.category,
    review.kind,
    review.delist_rank,
    review.is_recommended,
    review.protected_as,
    shelves.leaf_index is not null as is_in_tree,
    review.measure,
    review.demand as weekly_demand,
    review.demand * review.worth as weekly_value,
    least(review.demand_low * review.worth, review.demand_high * review.worth) as weekly_value_low,
    greatest(review.demand_low * review.worth, review.demand_high * review.worth) as weekly_value_high,
    review.worth_lost as weekly_loss,
    review.demand * (review.worth - review.worth_kept_alone) as weekly_loss_alone,
    review.walks_alone as walk_away_share,
    review.walk_away as least_walk_away_share,
    review.buyer_count,
    review.exclusive_buyer_count,
    review.high_value_share,
    cast(review.store_count as double) as store_count,
    review.store_reach,
    cast(review.weeks_on_sale as double) as weeks_on_sale,
    review.demand * review.worth / review.store_count as value_per_store_week,
    review.worth_lost / review.store_count as loss_per_store_week,
    case
        when review.week_count < 12 then 'Under 12 weeks of sales are too few to recommend a cut.'
        when review.week_count < 52 then 'With under a year of sales, the seasons ahead are unseen.'
    end as caveat
from {{ ref('int_endcap__range_review') }} as review
inner join {{ ref('int_endcap__tree_shelves') }} as shelves
    on review.tree_id = shelves.tree_id and review.product_id = shelves.item_id
