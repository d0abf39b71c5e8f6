with effects as (
    select * from {{ endcap.part_of(ref('int_endcap__browse_estimates'), 'effects') }} as part
),

tests as (
    {{ endcap.browse_q_values('effects', 'p_value', 'period_start, stratified_by') }}
)

select
    effects.brand,
    effects.period_start,
    effects.stratified_by,
    effects.browsed_bought,
    effects.browsed_only,
    effects.bought_only,
    effects.neither,
    periods.customer_count - effects.browsed_bought - effects.browsed_only - effects.bought_only - effects.neither
        as missing_attribute_count,
    effects.crude_odds_ratio,
    effects.crude_ci_low,
    effects.crude_ci_high,
    effects.odds_ratio,
    effects.ci_low,
    effects.ci_high,
    effects.risk_ratio,
    effects.risk_ratio_ci_low,
    effects.risk_ratio_ci_high,
    effects.risk_difference,
    effects.risk_difference_ci_low,
    effects.risk_difference_ci_high,
    effects.e_value,
    effects.ci_e_value,
    effects.cmh_statistic,
    effects.corrected_cmh_statistic,
    effects.p_value,
    tests.q_value,
    effects.breslow_day_statistic,
    effects.tarone_statistic,
    effects.homogeneity_df,
    effects.homogeneity_p_value,
    effects.has_sparse_strata,
    effects.is_outcome_common,
    periods.has_gaps,
    effects.reason,
    effects.is_exact
from effects
inner join {{ ref('endcap__browse_periods') }} as periods on effects.period_start = periods.period_start
left join tests
    on
        effects.period_start = tests.period_start
        and effects.stratified_by = tests.stratified_by
        and effects.p_value = tests.p_value
order by effects.brand, effects.period_start, effects.stratified_by
