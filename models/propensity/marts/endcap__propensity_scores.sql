with features as (
    select * from {{ ref('int_endcap__propensity_features') }}
    where role = 'live'
),

model_in_use as (
    select * from {{ ref('endcap__propensity_model') }}
),

-- A signal is a reason once it moves the odds by about a tenth.
reasons as (
    select
        customer_id,
        max_by(signal, (effect, signal), 3) filter (where effect > 0) as raising,
        min_by(signal, (effect, signal)) filter (where effect < 0) as held_back_by
    from {{ ref('int_endcap__propensity_effects') }}
    where abs(effect) >= 0.1
    group by customer_id
)

select
    ranked.customer_id,
    ranked.probability,
    model_in_use.is_calibrated,
    ranked.rank,
    ranked.decile,
    case
        when not ranked.is_contactable then 'not_contactable'
        when ranked.is_selected then 'contact'
        else 'skip'
    end as decision,
    reasons.raising[1] as reason_1,
    reasons.raising[2] as reason_2,
    reasons.raising[3] as reason_3,
    reasons.held_back_by,
    features.visits,
    features.views,
    features.open_carts,
    round(cast(features.days_since_action as double), 2) as days_since_action,
    model_in_use.cutoff_at
from {{ ref('int_endcap__propensity_ranks') }} as ranked
cross join model_in_use
inner join features on ranked.customer_id = features.customer_id
left join reasons on ranked.customer_id = reasons.customer_id
order by ranked.rank
