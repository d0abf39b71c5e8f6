with measures as (
    select * from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'measures') }} as measures
),

model_in_use as (
    select * from {{ ref('endcap__propensity_model') }}
),

totals as (
    select
        model,
        split_by,
        max(cutoff_at) as cutoff_at,
        {{ endcap.propensity_total('weight') }} as visitors,
        {{ endcap.propensity_total('weight * bought::integer') }} as buyers,
        {{ endcap.propensity_total('weight * probability') }} as expected_buyers
    from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'backtest') }} as backtest
    group by model, split_by
)

select
    measures.model,
    measures.model = model_in_use.model as is_in_use,
    measures.model in ('most_active', 'most_recent') as is_baseline,
    totals.split_by,
    totals.cutoff_at,
    totals.visitors,
    totals.buyers,
    totals.expected_buyers,
    measures.average_precision,
    measures.average_precision_low,
    measures.average_precision_high,
    measures.roc_auc,
    measures.roc_auc_low,
    measures.roc_auc_high,
    measures.times_baseline,
    measures.times_baseline_low,
    measures.times_baseline_high
from measures
cross join model_in_use
inner join totals on measures.model = totals.model
order by measures.average_precision desc, measures.model asc
