{% set nudge_by = endcap.setting('browse_nudge_by') %}
{% set choices = ['auto', 'adjusted'] + endcap.browse_stratifications() | list %}
{% if nudge_by not in choices %}
    {% do endcap.stop('endcap_browse_nudge_by is ' ~ nudge_by ~ '. Set it to one of: ' ~ choices | join(', ') ~ '.') %}
{% endif %}

select
    views.customer_id,
    views.brand,
    actions.stratum,
    actions.odds_ratio,
    views.view_count,
    views.last_viewed_at,
    views.had_bought
from {{ ref('int_endcap__browse_recent_views') }} as views
inner join {{ ref('int_endcap__browse_profiles') }} as profiles on views.profile_key = profiles.profile_key
inner join {{ ref('endcap__browse_actions') }} as actions
    on
        views.brand = actions.brand
        and profiles.stratified_by = actions.stratified_by
        and profiles.stratum = actions.stratum
left join {{ ref('int_endcap__customers') }} as customers on views.customer_id = customers.customer_id
where
    {{ 'actions.is_deciding' if nudge_by == 'auto' else 'actions.stratified_by = ' ~ endcap.quote_text(nudge_by) }}
    and actions.action = 'worth a nudge'
    and coalesce(customers.is_contactable, true)
order by views.brand, views.customer_id
