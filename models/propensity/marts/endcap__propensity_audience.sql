{%- set campaign = endcap.quote_text(endcap.setting('propensity_campaign') ~ ':') -%}
{%- set holdout_share = endcap.setting('propensity_holdout_share') -%}

select
    customer_id,
    -- The draw depends on nothing but the campaign and the id, so a person keeps their arm from run to run.
    if({{ endcap.draw(campaign ~ ' || customer_id') }} < {{ holdout_share }}, 'holdout', 'contact') as arm,
    probability,
    rank,
    reason_1,
    cutoff_at
from {{ ref('endcap__propensity_scores') }}
where decision = 'contact'
order by rank
