-- Members of the population who browsed a brand, bought it, or had bought it before. Everyone else is in the
-- "neither" cell and has no row.
with contacts as (
    select distinct
        visitor_key,
        brand,
        is_purchase,
        is_outcome,
        is_elsewhere,
        cast(occurred_at as date) as day,
        -- An undated purchase is before every period.
        coalesce({{ endcap.browse_period_key('occurred_at') }}, -99999999) as period_key,
        coalesce({{ endcap.browse_period_key('cancelled_at') }}, 99999999) as cancelled_key
    from {{ ref('int_endcap__browse_contacts') }}
    where brand is not null
),

spells as (
    select * from {{ ref('int_endcap__browse_spells') }}
),

purchase_days as (
    select
        visitor_key,
        brand,
        day,
        period_key,
        max(cancelled_key) as cancelled_key,
        bool_or(is_elsewhere) as is_elsewhere
    from contacts
    where is_purchase
    group by visitor_key, brand, day, period_key
),

-- Regular buyers view a brand more, and those who have just stocked up buy it less. So the units' digit says on how
-- many days it was bought, in doublings, and the tens' how long ago. 100 says that it was bought through the other
-- channel in the period before. A returned purchase counts until the period in which it came back.
histories as (
    select
        purchase_days.visitor_key,
        purchase_days.brand,
        periods.period_key,
        1 + least(floor(log2(count(*) + 0.01)), 5)
        + 10 * least(coalesce(floor(
            ({{ endcap.epoch('periods.period_start') }} - {{ endcap.epoch('max(purchase_days.day)') }} - 86400)
            / (86400 * {{ endcap.browse_recency_days() }})
        ), 5), 5)
        + if(bool_or(purchase_days.is_elsewhere and purchase_days.period_key = periods.period_key - 1), 100, 0)
            as history
    from purchase_days
    inner join spells on purchase_days.visitor_key = spells.visitor_key
    inner join {{ ref('int_endcap__browse_periods') }} as periods on spells.first_period_key = periods.period_key
    -- Nobody idle has browsed, so their history would adjust nothing.
    where
        spells.activity_band > 0
        and spells.first_period_key between purchase_days.period_key + 1 and purchase_days.cancelled_key
    group by purchase_days.visitor_key, purchase_days.brand, periods.period_key, periods.period_start
),

-- Each fact is filed under the purchase period that it bears on.
facts as (
    select
        visitor_key,
        brand,
        period_key + if(is_purchase, 0, {{ endcap.browse_lag() }}) as period_key,
        not is_purchase as has_browsed,
        is_outcome as has_bought,
        is_elsewhere,
        0 as history
    from contacts
    where not is_purchase or is_outcome or is_elsewhere

    union all

    select
        visitor_key,
        brand,
        period_key,
        false as has_browsed,
        false as has_bought,
        false as is_elsewhere,
        history
    from histories
),

-- 200 says that it was bought through the other channel in the period itself, which takes the place of the outcome.
touches as (
    select
        facts.visitor_key,
        facts.brand,
        facts.period_key,
        spells.profile_key,
        spells.activity_band,
        spells.has_ordered,
        bool_or(facts.has_browsed) as has_browsed,
        bool_or(facts.has_bought) as has_bought,
        cast(max(facts.history) + if(bool_or(facts.is_elsewhere), 200, 0) as int) as history
    from facts
    inner join spells
        on
            facts.visitor_key = spells.visitor_key
            and facts.period_key between spells.first_period_key and spells.last_period_key
    where spells.activity_band > 0 or facts.has_bought
    group by all
)

select
    touches.visitor_key,
    touches.brand,
    peer_groups.peer_group_key,
    touches.has_browsed,
    touches.has_bought,
    touches.history
from touches
inner join {{ ref('int_endcap__browse_peer_groups') }} as peer_groups
    on
        touches.period_key = peer_groups.period_key
        and touches.profile_key = peer_groups.profile_key
        and touches.activity_band = peer_groups.activity_band
        and touches.has_ordered = peer_groups.has_ordered
