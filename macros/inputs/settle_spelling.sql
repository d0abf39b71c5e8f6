{#
    Settles, over all the rows of an input, whether 03/08/19 is day first and whether 1,234 has a decimal comma.
    Where the data fits both readings, or neither, the run stops and names the setting.
#}
{% macro settle_spelling(name, source, types, matched) %}
    {% set dates, numbers = [], [] %}
    {% for column, parts in matched.items() if parts and endcap.is_text(parts[0]) %}
        {% do dates.append(endcap.written_text(parts)) if types[column] == 'timestamp' else none %}
        {% do numbers.append(endcap.written_text(parts)) if types[column] == 'number' else none %}
    {% endfor %}

    {% set over_12, up_to_12, gap = '(1[3-9]|2\\d|3[01])', '(0?[1-9]|1[0-2])', '[/.-]' %}
    {% set unequal = [] %}
    {% for day in range(1, 13) %}
        {% do unequal.append('0?' ~ day ~ gap ~ '0?(' ~ range(1, 13) | reject('eq', day) | join('|') ~ ')') %}
    {% endfor %}
    {{ return({
        'date_order': endcap.settle(name, source, dates, 'date_order', '^(' ~ unequal | join('|') ~ ')' ~ gap ~ '\\d\\d', {
            'day_first': '^' ~ over_12 ~ gap ~ up_to_12 ~ gap ~ '\\d\\d',
            'month_first': '^' ~ up_to_12 ~ gap ~ over_12 ~ gap ~ '\\d\\d',
        }),
        'decimal_mark': endcap.settle(name, source, numbers, 'decimal_mark', '^\\D*[1-9]\\d{0,2}[.,]\\d{3}\\D*$', {
            'point': endcap.shows_decimal_mark('\\.', ','),
            'comma': endcap.shows_decimal_mark(',', '\\.'),
        }),
    }) }}
{% endmacro %}


{# Matches numbers that only this decimal mark explains: 1.5, 1.2345, 0.125, 1234.567, 1,234.567 and 1,234,567. #}
{% macro shows_decimal_mark(mark, grouping) %}
    {{ return(
        '\\d' ~ mark ~ '(\\d{1,2}|\\d{4,})\\D*$|(^\\D*0|\\d{4}|[' ~ grouping ~ '\\pZ]\\d{3})' ~ mark ~ '\\d{3}\\D*$|'
        ~ grouping ~ '\\d{3}' ~ grouping ~ '\\d{3}\\D*$'
    ) }}
{% endmacro %}


{# The reading, of two, whose pattern the texts show. `ambiguous` matches the texts that both readings fit. #}
{% macro settle(name, source, texts, setting_name, ambiguous, readings) %}
    {% set chosen = endcap.setting(setting_name) %}
    {% if chosen or not texts %}
        {{ return(chosen) }}
    {% endif %}

    {% set query %}
        select
            {% for pattern in (readings.values() | list) + [ambiguous] -%}
                min(written) filter (where {{ endcap.matches('written', pattern) }}) as example_{{ loop.index }}{{ ',' if not loop.last }}
            {% endfor %}
        from (select {{ endcap.each_of(texts) }} as written from {{ source }} as raw)
    {% endset %}
    {% set first, second, either = run_query(query)[0] %}
    {% set remedy = 'endcap_' ~ setting_name ~ ' to ' ~ readings | join(' or ') %}

    {% if first is not none and second is not none %}
        {% do endcap.stop(name ~ ' mixes two spellings, "' ~ first ~ '" and "' ~ second ~ '". Use one, or set ' ~ remedy ~ '.') %}
    {% elif first is none and second is none and either is not none %}
        {% do endcap.stop('"' ~ either ~ '" in ' ~ name ~ ' can be read in two ways, and no other row shows which. Set ' ~ remedy ~ '.') %}
    {% endif %}
    {{ return((readings | list)[0 if second is none else 1]) }}
{% endmacro %}
