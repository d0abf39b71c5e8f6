-- The paper's three cases, for each brand and stratum. Only evidence that survives false-discovery control counts.
{% set nudge, anyway = endcap.setting('browse_nudge_odds_ratio'), endcap.setting('browse_anyway_odds_ratio') %}
{% if anyway < nudge %}
    {% do endcap.stop('endcap_browse_anyway_odds_ratio is under endcap_browse_nudge_odds_ratio. Set it to ' ~ nudge ~ ' or more.') %}
{% endif %}

{% set false_discovery_rate = endcap.setting('browse_false_discovery_rate') %}

-- The headlines are one family of tests, and all strata of all brands another.
with summaries as (
    select
        *,
        stratified_by = 'adjusted' as is_headline
    from {{ ref('int_endcap__browse_summaries') }}
),

tests as (
    {{ endcap.browse_q_values('summaries', 'trusted_p_value', 'is_headline') }}
),

-- A brand's strata share one test of whether they differ.
homogeneity_tests as (
    select distinct
        brand,
        stratified_by,
        is_headline,
        homogeneity_p_value
    from summaries
    where homogeneity_p_value is not null
),

homogeneity as (
    {{ endcap.browse_q_values('homogeneity_tests', 'homogeneity_p_value', 'is_headline') }}
),

graded as (
    select
        summaries.*,
        tests.q_value,
        homogeneity.q_value as homogeneity_q_value,
        coalesce(tests.q_value <= {{ false_discovery_rate }}, false)
        -- With a test but no estimate, the odds ratio is infinite.
        and coalesce(summaries.ci_low > 1, summaries.odds_ratio is null) as is_positive
    from summaries
    left join tests on summaries.is_headline = tests.is_headline and summaries.trusted_p_value = tests.p_value
    left join homogeneity on summaries.homogeneity_p_value = homogeneity.p_value
),

-- A stratum is looked at only where its brand has a link, or one that differs between strata.
gated as (
    select
        *,
        coalesce(homogeneity_q_value <= {{ false_discovery_rate }}, false) as is_uneven,
        bool_or(is_headline and is_positive) over (partition by brand) as has_link,
        first_value(stratified_by) over (
            partition by brand
            order by is_uneven desc, if(is_uneven, homogeneity_p_value, 0) asc, is_headline desc, stratified_by asc
        ) as decided_by
    from graded
)

select
    brand,
    stratified_by,
    stratum,
    case
        when not (is_positive and (has_link or is_uneven)) or odds_ratio < {{ nudge }} then 'no sign'
        when odds_ratio < {{ anyway }} then 'worth a nudge'
        when browsed_bought < {{ endcap.setting('browse_anyway_share') }} * (browsed_bought + browsed_only)
            then 'worth a nudge'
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
    end as reason,
    stratified_by = decided_by as is_deciding
from gated
order by brand, stratified_by, stratum
