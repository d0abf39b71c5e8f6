with members as (
    select * from {{ ref('int_endcap__tree_members') }}
),

demand as (
    select
        purchases.segment,
        members.item_key,
        count(distinct purchases.customer_key) as customer_count,
        round(sum(purchases.quantity), 6) as quantity,
        count(*) as line_count
    from {{ ref('int_endcap__tree_purchases') }} as purchases
    inner join members on purchases.product_key = members.product_key
    group by all
),

items as (
    select distinct
        item_key,
        level,
        category,
        item_id,
        item_name
    from members
),

screened as (
    select
        items.*,
        demand.segment,
        demand.customer_count,
        demand.quantity,
        demand.line_count,
        cast(dense_rank() over (order by items.level, items.category, demand.segment) as int) as tree_key,
        demand.customer_count >= {{ endcap.setting('tree_min_customers') }}
        and demand.quantity >= {{ endcap.setting('tree_min_quantity') }} as has_enough
    from demand
    inner join items on demand.item_key = items.item_key
),

ranked as (
    select
        *,
        row_number() over (
            partition by tree_key order by has_enough desc, customer_count desc, item_key asc
        ) as buyer_rank,
        count_if(has_enough) over (partition by tree_key) as enough_here,
        count_if(has_enough and segment = 'all') over (partition by level, category) as enough_for_all
    from screened
),

judged as (
    select
        *,
        case
            when not has_enough then 'too_few_sales'
            when segment <> 'all' and (enough_here < 4 or 2 * enough_here < enough_for_all) then 'thin_segment'
            when buyer_rank > {{ endcap.setting('tree_max_items') }} then 'over_max_items'
            -- An item pairs with those ranked above it, so all trees give up their least bought items rank by rank.
            when
                sum(case when has_enough then buyer_rank - 1 end) over (order by buyer_rank)
                > {{ endcap.setting('tree_max_pairs') }}
                then 'over_max_pairs'
        end as left_out_reason
    from ranked
)

select
    tree_key,
    concat(level, ' | ', segment, ' | ', category) as tree_id,
    level,
    segment,
    category,
    item_key,
    item_id,
    item_name,
    customer_count,
    quantity,
    left_out_reason,
    case
        when left_out_reason is null
            then cast(count_if(left_out_reason is null) over (partition by tree_key order by item_key) - 1 as int)
    end as leaf_index,
    cast(ceil(
        sum(case when left_out_reason is null then line_count end) over (partition by tree_key)
        / {{ endcap.setting('tree_max_lines') }}
    ) as int) as one_customer_in
from judged
