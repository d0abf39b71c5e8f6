with effects as (
    select * from {{ ref('int_endcap__propensity_effects') }}
),

scores as (
    select * from {{ ref('endcap__propensity_scores') }}
),

-- Weighted by probability: what matters is what lifts the likely buyers, not what orders the crowd that never buys.
signals as (
    select
        effects.signal,
        {{ endcap.propensity_total('abs(effects.effect) * coalesce(scores.probability, 1)') }} as total_size,
        {{ endcap.propensity_total('effects.effect * coalesce(scores.probability, 1)') }} as total_effect,
        {{ endcap.propensity_total('coalesce(scores.probability, 1)') }} as total_weight,
        count(*) filter (where scores.decile = 1 and scores.reason_1 = effects.signal) as top_decile_lead_count
    from effects
    inner join scores on effects.customer_id = scores.customer_id
    group by effects.signal
)

select
    signal,
    round(total_size / nullif(sum(total_size) over (), 0), 6) as importance,
    total_effect / nullif(total_weight, 0) as mean_effect,
    top_decile_lead_count
from signals
order by importance desc, signal asc
