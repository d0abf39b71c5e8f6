{# A person's arm, on every list. It depends on nothing but the setting and `id`, so it holds from run to run. #}
{% macro arm(id) -%}
    {%- set seeded = endcap.quote_text(endcap.setting('propensity_campaign') ~ ':') ~ ' || ' ~ id -%}
    if({{ endcap.draw(seeded) }} < {{ endcap.setting('propensity_holdout_share') }}, 'holdout', 'contact')
{%- endmacro %}
