{# How many whole periods lie between a moment and the end of the calendar. #}
{% macro upsell_period(moment, calendar) -%}
    cast(ceil(({{ endcap.epoch(calendar ~ '.end_at') }} - {{ endcap.epoch(moment) }}) / {{ calendar }}.period_seconds) as int) - 1
{%- endmacro %}
