-- The paper's three cases, for each brand and stratum. Only evidence that survives false-discovery control counts.
{% set nudge, anyway = endcap.setting('browse_nudge_odds_ratio'), endcap.setting('browse_anyway_odds_ratio') %}
{% if anyway < nudge %}
    {% do endcap.stop('endcap_browse_anyway_odds_ratio is under endcap_browse_nudge_odds_ratio. Set it to ' ~ nudge ~ ' or more.') %}
{% endif %}

with tests as (
    {{ endcap.browse_q_values(ref('int_endcap__browse_summaries'), 'trusted_p_value', 'stratified_by') }}
),

-- A brand's strata share one test of whether they differ.
homogeneity_tests as (
    select distinct
        brand,
        stratified_by,
        homogeneity_p_value
    from {{ ref('int_endcap__browse_summaries') }}
    where homogeneity_p_value is not null
),

homogeneity as (
    {{ endcap.browse_q_values('homogeneity_tests', 'homogeneity_p_value', 'stratified_by') }}
),

graded as (
    select
        summaries.*,
        tests.q_value,
        homogeneity.q_value as homogeneity_q_value,
        coalesce(tests.q_value <= {{ endcap.setting('browse_false_discovery_rate') }}, false)
        -- With a test but no estimate, the odds ratio is infinite.
        and coalesce(summaries.ci_low > 1, summaries.odds_ratio is null) as is_positive
    from {{ ref('int_endcap__browse_summaries') }} as summaries
    left join tests on summaries.stratified_by = tests.stratified_by and summaries.trusted_p_value = tests.p_value
    left join homogeneity
        on summaries.stratified_by = homogeneity.stratified_by and summaries.homogeneity_p_value = homogeneity.p_value
)

select
    brand,
    stratified_by,
    stratum,
    case
        when not is_positive or odds_ratio < {{ nudge }} then 'no sign'
        when odds_ratio < {{ anyway }} then 'worth a nudge'
        else 'will buy anyway'
    end as action,
    period_count,
    browsed_bought,
    browsed_only,
    bought_only,
    neither,
    compared_buyer_count,
    crude_odds_ratio,
    odds_ratio,
    ci_low,
    ci_high,
    risk_ratio,
    risk_ratio_ci_low,
    risk_ratio_ci_high,
    risk_difference,
    risk_difference_ci_low,
    risk_difference_ci_high,
    e_value,
    ci_e_value,
    p_value,
    q_value,
    homogeneity_q_value,
    is_outcome_common,
    case
        when period_count > 0 then reason
        else 'every period has gaps (shorten endcap_browse_period, or raise endcap_browse_max_gap_share)'
    end as reason
from graded
order by brand, stratified_by, stratum
