-- The population of each period, in groups of one profile and one level of activity.
with spells as (
    select
        profile_key,
        activity_band,
        has_ordered,
        first_period_key,
        last_period_key,
        count(*) as customer_count
    from {{ ref('int_endcap__browse_spells') }}
    group by all
),

peer_groups as (
    select
        periods.period_key,
        spells.profile_key,
        spells.activity_band,
        spells.has_ordered,
        cast(sum(spells.customer_count) as bigint) as customer_count
    from spells
    inner join {{ ref('int_endcap__browse_periods') }} as periods
        on periods.period_key between spells.first_period_key and spells.last_period_key
    group by all
)

select
    cast(row_number() over (order by period_key, profile_key, activity_band, has_ordered) as int) as peer_group_key,
    *
from peer_groups
