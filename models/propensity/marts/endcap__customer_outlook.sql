{% set days = endcap.setting('outlook_days') %}

with customers as (
    select
        features.*,
        predictions.model,
        predictions.probability,
        predictions.usual_gap,
        if(bool_or(features.is_priced) over (partition by features.retailer), 1, null) as priced,
        predictions.expected_spend * priced as expected_spend,
        predictions.usual_spend * priced as usual_spend,
        -- The visits that their earlier pace would have brought in the last eight weeks.
        56 * (features.visits - features.recent_visits - 1) / greatest(features.days_since_first - 56, 56)
            as usual_visits
    from {{ ref('int_endcap__outlook_features') }} as features
    inner join {{ endcap.part_of(ref('int_endcap__outlook_fits'), 'customers') }} as predictions
        on features.retailer = predictions.retailer and features.customer_id = predictions.customer_id
    where features.role = 'live'
),

-- Someone who comes at random at their usual pace is silent for three gaps one time in twenty, and hardly for six.
judged as (
    select
        *,
        case
            when days_since_last > greatest(6 * usual_gap, 2 * {{ days }}) then 'lapsed'
            when days_since_last > greatest(3 * usual_gap, {{ days }} / 2) then 'slipping'
            when usual_visits >= 6 and recent_visits < usual_visits / 3 then 'slipping'
            when visits = 1 or days_since_first <= {{ days }} then 'new'
            else 'steady'
        end as status,
        format('Came about every {:.0f} days', usual_gap) as habit,
        if(days_since_last = 1, '1 day', days_since_last || ' days') as silence
    from customers
)

select
    judged.retailer,
    judged.customer_id,
    round(judged.probability, 6) as probability,
    round(judged.expected_spend, 2) as expected_spend,
    judged.status,
    round(
        if(judged.status in ('slipping', 'lapsed'), greatest(judged.usual_spend - judged.expected_spend, 0), 0)
        * judged.priced,
        2
    ) as spend_at_risk,
    case
        when judged.visits = 1 then format('Bought once, {} ago.', judged.silence)
        when judged.status = 'new' then format('First bought {} days ago, and has come back.', judged.days_since_first)
        when judged.status = 'steady'
            then format('Comes about every {:.0f} days; last came {} ago.', judged.usual_gap, judged.silence)
        when judged.days_since_last > 3 * judged.usual_gap
            then format('{}, but not for {}.', judged.habit, judged.silence)
        else format('Visits in eight weeks: {}, against a usual {:.0f}.', judged.recent_visits, judged.usual_visits)
    end as reason,
    round(judged.usual_spend, 2) as usual_spend,
    round(judged.usual_gap, 1) as usual_gap_days,
    judged.last_bought_on,
    judged.visits as visit_count,
    coalesce(known.is_contactable, true) as is_contactable,
    judged.model
from judged
left join {{ ref('int_endcap__customers') }} as known on judged.customer_id = known.customer_id
order by judged.retailer, judged.customer_id
