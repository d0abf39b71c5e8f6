with impressions as (
    select * from {{ ref('stg_endcap__upsell_impressions') }}
    where set_aside_reason is null
),

units as (
    select
        variant,
        unit_id,
        count(*) as impression_count,
        bool_or(converted) as has_converted,
        sum(revenue) as revenue
    from impressions
    group by variant, unit_id
)

-- Revenue is summed as decimals, so that the totals do not depend on the order of the rows.
select
    variant,
    cast(sum(impression_count) as bigint) as impression_count,
    count(*) as unit_count,
    count(*) filter (where has_converted) as converted_count,
    cast(sum(revenue) as double) / count(*) as revenue_per_unit,
    greatest(
        cast(sum(cast(revenue as decimal(19, 4)) * cast(revenue as decimal(18, 4))) as double)
        - power(cast(sum(revenue) as double), 2) / count(*),
        0
    ) / nullif(count(*) - 1, 0) as revenue_variance
from units
group by variant
