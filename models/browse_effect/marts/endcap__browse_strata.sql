select
    strata.brand,
    strata.period_start,
    strata.stratified_by,
    strata.stratum,
    strata.browsed_bought,
    strata.browsed_only,
    strata.bought_only,
    strata.neither,
    strata.odds_ratio,
    strata.ci_low,
    strata.ci_high,
    strata.risk_ratio,
    strata.risk_ratio_ci_low,
    strata.risk_ratio_ci_high,
    strata.corrected_odds_ratio,
    strata.corrected_ci_low,
    strata.corrected_ci_high,
    strata.has_zero_cell,
    strata.is_outcome_common,
    periods.has_gaps,
    strata.reason
from {{ endcap.part_of(ref('int_endcap__browse_estimates'), 'strata') }} as strata
inner join {{ ref('endcap__browse_periods') }} as periods on strata.period_start = periods.period_start
order by strata.brand, strata.period_start, strata.stratified_by, strata.stratum
