{% set has_rules = endcap.written_input('upsell_rules') or endcap.is_demo() %}
{% if endcap.setting('upsell_scorer') == 'expert_rules' and not has_rules %}
    {% do endcap.stop('endcap_upsell_scorer is expert_rules, which needs a table of rules. Set endcap_upsell_rules.') %}
{% endif %}

select
    rule_id,
    offer_category,
    cart_category,
    category_count
from {{ ref('stg_endcap__upsell_rules') }}
where set_aside_reason is null
