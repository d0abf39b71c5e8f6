{#
    Reading inputs on Spark. It takes plainly written values only. Where DuckDB might read a value that Spark would
    not, the run stops rather than set the row aside.
#}

{% macro spark__parquet_source(path) -%}
    parquet.{{ endcap.quote_name(path) }}
{%- endmacro %}


{# Spark's plain timestamp is an instant. Its NaN would otherwise be the text "NaN". #}
{% macro spark__source_column(name, sql, type) %}
    {{ return({
        'name': name,
        'sql': 'nanvl(' ~ sql ~ ', cast(null as ' ~ type ~ '))' if type in ['double', 'float'] else sql,
        'type': 'timestamp with time zone' if type == 'timestamp' else type,
    }) }}
{% endmacro %}


{# Spark cannot join an accent to its letter, so it would take two spellings of one id for two ids. #}
{% macro spark__tidy_text(text) -%}
    case
        when octet_length({{ text }}) = length({{ text }}) then trim({{ text }})
        when {{ endcap.matches(text, '[\\u0300-\\u036f\\u1161-\\u11c2\\u2126\\u212a\\u212b\\u3099\\u309a]') }}
            then {{ endcap.refuse(text, 'Write text in the composed Unicode form, NFC.') }}
        else trim(replace({{ text }}, chr(160), ' '))
    end
{%- endmacro %}


{% macro spark__number_from_text(text, decimal_mark) -%}
    case
        when {{ endcap.matches(text, '^-?\\d+([' ~ (',' if decimal_mark == 'comma' else '.') ~ ']\\d+)?([eE][+-]?\\d+)?\\z') }}
            then try_cast(replace({{ text }}, ',', '.') as decimal(18, 4))
        when {{ endcap.matches(text, '\\d') }} then {{ endcap.refuse(text, 'Write plain numbers, such as -1234.5.') }}
    end
{%- endmacro %}


{% macro spark__timestamp_from_text(text, date_order) -%}
    {%- set day, clock = '^\\d{4}-\\d\\d-\\d\\d', '[ T]([01]\\d|2[0-3]):\\d\\d' -%}
    case
        when {{ endcap.matches(text, day ~ '(' ~ clock ~ '(:\\d\\d(\\.\\d+)?)?)?\\z') }} then try_cast({{ text }} as timestamp)
        when {{ endcap.matches(text, day ~ clock ~ ':\\d\\d(\\.\\d{1,6})?(Z| UTC| ?[+-]\\d\\d(:?\\d\\d)?)\\z') }}
            then {{ endcap.local_time('try_cast(' ~ text ~ ' as timestamp)') }}
        when {{ endcap.matches(text, '\\d') }}
            then {{ endcap.refuse(text, 'Write times as 2024-03-01 18:30:00, with or without an offset.') }}
    end
{%- endmacro %}


{% macro refuse(text, remedy) -%}
    raise_error(concat('endcap: Spark cannot read "', {{ text }}, '". {{ remedy }}'))
{%- endmacro %}
