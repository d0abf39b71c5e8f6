{# The features of one step of the funnel: each name, with its aggregate over a window's history and its type. #}
{% macro propensity_step_features(step) %}
    {% set n = step ~ 's' %}
    {% set features = {
        n: ('sum(%s)' % n, 'integer'),
        'days_since_' ~ step: ('min(if(%s > 0, age, null)) / 48' % n, 'float'),
    } %}
    {% for life in ['6h', '1d', '4d'] %}
        {% do features.update({n ~ '_decayed_' ~ life: ('sum(%s * left_%s)' % (n, life), 'float')}) %}
    {% endfor %}
    {% if step in ['view', 'cart', 'checkout'] %}
        {% do features.update({
            'open_' ~ n: ('sum(if(is_open, %s, 0))' % n, 'integer'),
            'open_' ~ n ~ '_decayed_4d': ('sum(if(is_open, %s * left_4d, 0))' % n, 'float'),
        }) %}
    {% endif %}
    {% for hours in [24, 48, 72] if step in ['view', 'cart'] %}
        {% do features.update({'%s_%sh' % (n, hours): ('sum(if(age <= %s, %s, 0))' % (2 * hours, n), 'integer')}) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}

{#
    Counts by hour and by weekday are 31 columns that are nearly all zero, so they travel as a list of
    168 * count + hour of the week. Only the thesis's models read them, so live visitors rarely need one.
#}
{% macro propensity_clock(count) -%}
    array_agg(168 * cast({{ count }} as bigint) + hour_of_week) filter (
        where {{ count }} > 0
        {{- ' and cutoff_days_back > 0' if not endcap.setting('propensity_model').startswith('thesis') }}
    )
{%- endmacro %}
