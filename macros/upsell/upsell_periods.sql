{# How many whole periods lie between a moment and the end of the calendar. #}
{% macro upsell_period(moment, calendar) -%}
    cast(ceil(({{ endcap.epoch(calendar ~ '.end_at') }} - {{ endcap.epoch(moment) }}) / {{ calendar }}.period_seconds) as int) - 1
{%- endmacro %}


{# Whether a sale is within endcap_unsold_days of the latest. An undated sale always is. #}
{% macro upsell_is_recent(sold_at, latest_at) -%}
    coalesce({{ sold_at }} + {{ endcap.setting('unsold_days') }} * interval '1' day >= {{ latest_at }}, true)
{%- endmacro %}
