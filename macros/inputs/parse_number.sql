{# Numbers are exact decimals, so that sums do not depend on the order of the rows. #}
{% macro parse_number(parts, decimal_mark) %}
    {% if not endcap.is_text(parts[0]) %}
        {% set value = endcap.to_decimal(parts[0].sql, 18, 4) if parts[0].type in ['double', 'float']
            else 'try_cast(' ~ parts[0].sql ~ ' as decimal(18, 4))' %}
        {% set text = endcap.unless_null_word('cast(' ~ parts[0].sql ~ ' as string)') %}
        {{ return({'value': value, 'text': 'case when ' ~ value ~ ' is null then ' ~ text ~ ' end'}) }}
    {% endif %}
    {% set text = endcap.written_text(parts) %}
    {{ return({
        'value': adapter.dispatch('number_from_text', 'endcap')(text, decimal_mark),
        'text': endcap.unless_null_word(text),
    }) }}
{% endmacro %}


{% macro default__number_from_text(text, decimal_mark) -%}
    try_cast({{ text }} as decimal(18, 4))
{%- endmacro %}


{# Currency signs and codes, grouped thousands, and a minus written as −5, 5- or (5). #}
{% macro duckdb__number_from_text(text, decimal_mark) -%}
    {%- set mark, grouping = (',', '.') if decimal_mark == 'comma' else ('.', ',') -%}
    {%- set bare = endcap.bare_number(text) -%}
    case
        when regexp_full_match({{ text }}, '-?\d+([{{ mark }}]\d+)?([eE][+-]?\d+)?')
            then try_cast(replace({{ text }}, ',', '.') as decimal(18, 4))
        when regexp_full_match({{ bare }}, '(\d*|\d{1,3}([{{ grouping }}]\d{2,3})*[{{ grouping }}]\d{3})([{{ mark }}]\d*)?')
            then
                try_cast(replace(replace({{ bare }}, '{{ grouping }}', ''), ',', '.') as decimal(18, 4))
                * case when regexp_matches({{ text }}, '[-−(]') then -1 else 1 end
    end
{%- endmacro %}


{# Only the digits and their marks, where the text is a number at all. #}
{% macro bare_number(text) -%}
    regexp_replace(
        {{ text }},
        '^(?:[-−+(\pZ\p{Sc}]|[A-Z]{1,2}\$|[A-Z]{3}\b|kr\.?)+|(?:[-−)\pZ\p{Sc}]|\b[A-Z]{3}|kr\.?|zł|Kč)+$|[\pZ''’]',
        '',
        'g'
    )
{%- endmacro %}
