with review as (
    select * from {{ ref('int_endcap__range_review') }}
),

ranges as (
    select
        tree_id,
        category,
        measure,
        count(*) as item_count,
        sum(demand order by product_id) as demand,
        sum(demand * worth order by product_id) as worth
    from review
    group by all
),

steps as (
    select
        tree_id,
        delist_rank as removed_count,
        product_id as removed_product_id,
        worth_lost,
        demand_lost,
        demand * worth as worth_removed
    from review
    where delist_rank is not null

    union all by name

    select
        tree_id,
        0 as removed_count,
        0 as worth_lost,
        0 as demand_lost,
        0 as worth_removed
    from ranges
),

totals as (
    select
        tree_id,
        removed_count,
        removed_product_id,
        sum(worth_lost) over so_far as worth_lost,
        sum(demand_lost) over so_far as demand_lost,
        sum(worth_removed) over so_far as worth_removed
    from steps
    window so_far as (partition by tree_id order by removed_count)
)

select
    ranges.tree_id,
    ranges.item_count - totals.removed_count as range_size,
    ranges.category,
    totals.removed_count,
    totals.removed_product_id,
    ranges.measure,
    round(ranges.worth - totals.worth_lost, 6) as weekly_value_kept,
    round(1 - totals.worth_lost / nullif(ranges.worth, 0), 9) as share_kept,
    round(1 - totals.worth_removed / nullif(ranges.worth, 0), 9) as share_kept_without_transfer,
    round(1 - totals.demand_lost / nullif(ranges.demand, 0), 9) as sales_share_kept
from totals
inner join ranges on totals.tree_id = ranges.tree_id
