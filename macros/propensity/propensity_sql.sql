{# The shapes of window to count: the one in use and, for the study, the thesis's three, which slide by the horizon. #}
{% macro propensity_designs() %}
    {% set horizon = endcap.setting('propensity_horizon_days') %}
    {% set designs = [(
        'in_use',
        endcap.setting('propensity_history_days'),
        endcap.setting('propensity_cooldown_hours'),
        horizon,
        endcap.setting('propensity_step_days') or (horizon + 6) // 7
    )] %}
    {% if endcap.setting('propensity_study') %}
        {% do designs.extend([('thesis_1', 14, 1, 7, 7), ('thesis_2', 28, 2, 14, 14), ('thesis_3', 56, 4, 28, 28)]) %}
    {% endif %}
    {% for name, history, cooldown, horizon, step in designs %}
        select
            '{{ name }}' as design,
            {{ history }} as history_days,
            {{ cooldown }} as cooldown_hours,
            {{ horizon }} as horizon_days,
            {{ step }} as step_days
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}

{# What is left of an event after an age in half hours. Multiples of 2^-20 add exactly, in any order. #}
{% macro propensity_decay(age, half_life_hours) -%}
    floor(1048576 * power(5e-1, {{ age }} / {{ 2 * half_life_hours }}e0)) / 1048576e0
{%- endmacro %}

{# A sum that does not depend on the order of the rows. #}
{% macro propensity_total(value) -%}
    cast(sum(cast({{ value }} as decimal(18, 9))) as double)
{%- endmacro %}

{# Which step of so many seconds before as_of holds the moment. The nearest is 1, and includes its start. #}
{% macro propensity_steps_back(moment, as_of, seconds) -%}
    cast(ceil(({{ endcap.epoch(as_of) }} - {{ endcap.epoch(moment) }}) / {{ seconds }}) as integer)
{%- endmacro %}

{# One number for a visitor in a window, so that each join has one key. The settings allow under 6,000 windows. #}
{% macro propensity_example_key(window_key, visitor_key) -%}
    (10000 * cast({{ visitor_key }} as bigint) + {{ window_key }})
{%- endmacro %}
