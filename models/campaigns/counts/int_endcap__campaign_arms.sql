with arms as (
    select
        campaign,
        arm,
        count(*) as customer_count,
        min(sent_at) as sent_at,
        max(ends_at) as ends_at
    from {{ ref('stg_endcap__campaigns') }}
    where set_aside_reason is null
    group by campaign, arm
),

sales as (
    select
        count(spend) > 0 as has_spend,
        count(margin) > 0 as has_margin
    from {{ ref('int_endcap__campaign_sales') }}
),

-- Unless endcap_as_of says how far the data is whole, it is whole to the end of the last day of the sales' own feed.
seen as (
    select
        coalesce({{ endcap.given_as_of() }}, date_trunc('day', if(
            (select count(baskets.customer_key) > 0 from {{ ref('int_endcap__baskets') }} as baskets),
            coalesce(span.last_purchased_at, span.last_occurred_at),
            span.last_occurred_at
        )) + interval '1' day) as seen_until
    from {{ ref('int_endcap__span') }} as span
)

select
    cast(row_number() over (order by arms.campaign, arms.arm) as int) as arm_key,
    arms.campaign,
    arms.arm,
    arms.customer_count,
    min(arms.sent_at) over (partition by arms.campaign) as sent_at,
    max(arms.ends_at) over (partition by arms.campaign) as ends_at,
    coalesce(max(arms.ends_at) over (partition by arms.campaign) <= seen.seen_until, false) as is_finished,
    sales.has_spend,
    sales.has_margin
from arms
cross join sales
cross join seen
