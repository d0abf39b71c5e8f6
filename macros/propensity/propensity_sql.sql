{# A sum that does not depend on the order of the rows. #}
{% macro propensity_total(value) -%}
    cast(sum(cast({{ value }} as decimal(18, 9))) as double)
{%- endmacro %}

{# Which step of so many seconds before as_of holds the moment. The nearest is 1, and includes its start. #}
{% macro propensity_steps_back(moment, as_of, seconds) -%}
    cast(ceil(({{ endcap.epoch(as_of) }} - {{ endcap.epoch(moment) }}) / {{ seconds }}) as integer)
{%- endmacro %}

{# One number for a visitor in a window, so that each join has one key. The settings allow under 6,000 windows. #}
{% macro propensity_example_key(window_key, history_key) -%}
    (10000 * cast({{ history_key }} as bigint) + {{ window_key }})
{%- endmacro %}

{# For one kind of event in a history: how many there were, how many are left as they fade, and how long ago the last was. #}
{% macro propensity_counts(kind) -%}
    cast(sum({{ kind }}s) as integer) as {{ kind }}s,
    cast(sum({{ kind }}s * left_6h) as float) as {{ kind }}s_decayed_6h,
    cast(sum({{ kind }}s * left_1d) as float) as {{ kind }}s_decayed_1d,
    cast(sum({{ kind }}s * left_4d) as float) as {{ kind }}s_decayed_4d,
    cast(coalesce(min(if({{ kind }}s > 0, age, null)) / 48, max(history_days)) as float) as days_since_{{ kind }}
{%- endmacro %}
