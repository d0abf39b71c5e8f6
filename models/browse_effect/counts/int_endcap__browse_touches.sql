-- Members of the population who browsed a brand, bought it, or had bought it before. Everyone else is in the
-- "neither" cell and has no row. History is 0 for never bought and 1 for bought earlier. It is 2, 3 or 4 for bought on
-- one, two or more days of the period before: regular buyers view a brand more, and would buy it again regardless.
with contacts as (
    select distinct
        visitor_key,
        brand,
        is_purchase,
        is_outcome,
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

-- Each fact is filed under the purchase period that it bears on.
facts as (
    select
        visitor_key,
        brand,
        period_key + {{ endcap.browse_lag() }} as period_key,
        true as has_browsed,
        false as has_bought,
        0 as history
    from contacts
    where not is_purchase

    union all

    select
        visitor_key,
        brand,
        period_key,
        false as has_browsed,
        true as has_bought,
        0 as history
    from contacts
    where is_outcome

    union all

    -- A returned purchase counts until the period in which it came back.
    select
        visitor_key,
        brand,
        period_key + 1 as period_key,
        false as has_browsed,
        false as has_bought,
        1 + least(count(distinct day), 3) as history
    from contacts
    where is_purchase and cancelled_key > period_key
    group by visitor_key, brand, contacts.period_key

    union all

    select
        firsts.visitor_key,
        firsts.brand,
        spells.first_period_key as period_key,
        false as has_browsed,
        false as has_bought,
        1 as history
    from (
        select
            visitor_key,
            brand,
            cancelled_key,
            min(period_key) as period_key
        from contacts
        where is_purchase
        group by all
    ) as firsts
    inner join spells on firsts.visitor_key = spells.visitor_key
    -- Nobody idle has browsed, so their history would adjust nothing.
    where spells.activity_band > 0 and spells.first_period_key between firsts.period_key + 1 and firsts.cancelled_key
),

touches as (
    select
        facts.visitor_key,
        facts.brand,
        facts.period_key,
        spells.profile_key,
        spells.activity_band,
        bool_or(facts.has_browsed) as has_browsed,
        bool_or(facts.has_bought) as has_bought,
        cast(max(facts.history) as int) as history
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
