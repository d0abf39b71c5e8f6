{{ config(tags=['counts']) }}

-- Each period's population, and what could not be used.
with populations as (
    select
        period_key,
        cast(sum(customer_count) as bigint) as customer_count
    from {{ ref('int_endcap__browse_peer_groups') }}
    group by period_key
),

unlinked as (
    select
        period_key,
        count(*) as visitor_count
    from {{ ref('int_endcap__browse_activity') }}
    where not is_observable
    group by period_key
),

unbranded as (
    select
        {{ endcap.browse_period_key('occurred_at') }}
        + case when is_purchase then 0 else {{ endcap.browse_lag() }} end as period_key,
        count(*) filter (where not is_purchase) as view_count,
        count(*) filter (where is_outcome) as purchase_count
    from {{ ref('int_endcap__browse_contacts') }}
    where brand is null
    group by all
)

select
    periods.period_start,
    periods.exposure_start,
    {{ endcap.quote_text(endcap.setting('browse_period')) }} as period,
    {{ endcap.quote_text(endcap.setting('browse_by')) }} as product_column,
    periods.outcome,
    periods.has_gaps,
    periods.exposure_gap_share,
    periods.purchase_gap_share,
    coalesce(populations.customer_count, 0) as customer_count,
    coalesce(unlinked.visitor_count, 0) as unlinked_visitor_count,
    coalesce(unbranded.view_count, 0) as unbranded_view_count,
    coalesce(unbranded.purchase_count, 0) as unbranded_purchase_count
from {{ ref('int_endcap__browse_periods') }} as periods
left join populations on periods.period_key = populations.period_key
left join unlinked on periods.period_key = unlinked.period_key
left join unbranded on periods.period_key = unbranded.period_key
order by periods.period_start
