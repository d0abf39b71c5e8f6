{# A share, as if `strength` more trials had succeeded at the prior's rate. #}
{% macro shrunk_share(successes, trials, prior, strength) -%}
    ({{ successes }} + {{ strength }} * {{ prior }}) / ({{ trials }} + {{ strength }})
{%- endmacro %}

{# The same for an interval, as a geometric mean: 7 days and 28 days meet at 14. #}
{% macro shrunk_interval(days, observations, prior, strength) -%}
    exp({{ endcap.shrunk_share(
        'coalesce(' ~ observations ~ ' * ln(' ~ days ~ '), 0)', observations, 'ln(' ~ prior ~ ')', strength
    ) }})
{%- endmacro %}
