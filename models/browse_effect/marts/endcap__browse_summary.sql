{% set period = endcap.setting('browse_period') %}
{% set timing = ('in the same ' if endcap.setting('browse_exposure') == 'same_period' else 'the next ') ~ period %}
{% set level = '%g' | format(100 * endcap.setting('browse_confidence')) %}

with actions as (
    select * from {{ ref('endcap__browse_actions') }}
),

differences as (
    select
        brand,
        string_agg(distinct stratified_by, ' and ' order by stratified_by) as differs_by,
        min(stratified_by) filter (where is_deciding) as decided_by,
        string_agg(stratum, ' or ' order by stratum) filter (where is_deciding and action = 'worth a nudge') as whom
    from actions
    where homogeneity_q_value <= {{ endcap.setting('browse_false_discovery_rate') }}
    group by brand
),

headlines as (
    select
        actions.*,
        differences.differs_by,
        differences.whom,
        replace(differences.decided_by, '_', ' ') as decided_by,
        case chosen.outcome when 'store' then ' in a store' when 'any' then '' else ' online' end as place
    from actions
    left join differences on actions.brand = differences.brand
    cross join {{ ref('int_endcap__browse_outcome') }} as chosen
    where actions.stratified_by = 'adjusted'
),

worded as (
    select
        *,
        case
            when reason is not null then format('No estimate for {}: {}.', brand, reason)
            else format(
                'Customers who viewed {} had {:.2f} times the odds of buying it{} {{ timing }} as similar customers '
                || 'who did not ({{ level }}% interval {:.2f} to {:.2f}).',
                brand, odds_ratio, place, ci_low, ci_high
            )
        end as finding,
        case
            when whom is not null then format('Nudge only the browsers whose {} is {}.', decided_by, whom)
            when decided_by is not null then format('By {}, no group of its browsers is worth a nudge.', decided_by)
            when action = 'will buy anyway'
                then 'The link is strong, and so many of its browsers buy that they need no nudge.'
            when action = 'worth a nudge'
                then format(
                    '{:.0f}% of its browsers buy: they are worth a nudge.',
                    100 * browsed_bought / (browsed_bought + browsed_only)
                )
            when ci_high < 1 then 'Its browsers buy less often: no case for a nudge.'
            when risk_difference > 0 and compared_buyer_count < {{ endcap.setting('browse_min_buyers') }}
                then format('Too few browsers bought ({}) to act on.', compared_buyer_count)
            when ci_low > 1 and odds_ratio < {{ endcap.setting('browse_nudge_odds_ratio') }}
                then 'The link is too weak to act on.'
            when ci_low > 1 then 'Among this many brands, such a link could be chance.'
            when reason is null then 'There is no sign of a link.'
        end as advice
    from headlines
)

select
    brand,
    action,
    concat_ws(
        ' ', finding, 'The link differs by ' || differs_by || '.', advice, 'This measures association, not cause.'
    ) as sentence,
    differs_by,
    period_count,
    browsed_bought + browsed_only as browser_count,
    browsed_bought / nullif(browser_count, 0) as browser_purchase_rate,
    crude_odds_ratio,
    odds_ratio,
    ci_low,
    ci_high,
    q_value,
    reason
from worded
order by brand
