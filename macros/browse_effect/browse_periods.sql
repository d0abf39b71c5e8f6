{# Consecutive periods get consecutive integers. Weeks start on Monday, and 1 January 1970 was a Thursday. #}
{% macro browse_period_key(moment) -%}
    {%- set period = endcap.setting('browse_period') -%}
    {%- if period == 'month' -%}
        cast(year({{ moment }}) * 12 + month({{ moment }}) as int)
    {%- else -%}
        cast(floor(({{ endcap.epoch(moment) }} / 86400 + 3) / {{ 7 if period == 'week' else 1 }}) as int)
    {%- endif -%}
{%- endmacro %}

{% macro browse_period_length() -%}
    interval {{ {'month': "'1' month", 'week': "'7' day", 'day': "'1' day"}[endcap.setting('browse_period')] }}
{%- endmacro %}

{% macro browse_periods_a_year() -%}
    {{ {'month': 12, 'week': 52, 'day': 365}[endcap.setting('browse_period')] }}
{%- endmacro %}

{# How many periods the purchases come after the views. #}
{% macro browse_lag() -%}
    {{ 0 if endcap.setting('browse_exposure') == 'same_period' else 1 }}
{%- endmacro %}

{# The width of the bands of time since a customer last bought a brand. #}
{% macro browse_recency_days() -%}
    {{ {'month': 14, 'week': 7, 'day': 2}[endcap.setting('browse_period')] }}
{%- endmacro %}
