{# The few expressions that DuckDB and Spark spell differently. #}

{% macro quote_text(value) -%}
    {{ return(adapter.dispatch('quote_text', 'endcap')(value | string)) }}
{%- endmacro %}

{% macro default__quote_text(value) -%}
    '{{ value | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__quote_text(value) -%}
    '{{ value | replace('\\', '\\\\') | replace("'", "\\'") }}'
{%- endmacro %}


{% macro is_in(expression, values) -%}
    {%- if values -%}
        coalesce({{ expression }} in ({% for value in values %}{{ endcap.quote_text(value) }}{{ ', ' if not loop.last }}{% endfor %}), false)
    {%- else -%}
        false
    {%- endif -%}
{%- endmacro %}


{# Seconds since 1970, as a double. #}
{% macro epoch(timestamp) -%}
    {{ return(adapter.dispatch('epoch', 'endcap')(timestamp)) }}
{%- endmacro %}

{% macro default__epoch(timestamp) -%}
    epoch({{ timestamp }})
{%- endmacro %}

{% macro spark__epoch(timestamp) -%}
    (unix_micros(cast({{ timestamp }} as timestamp)) / 1e6)
{%- endmacro %}


{# Whether the regular expression is found anywhere in the text. #}
{% macro matches(text, pattern) -%}
    {{ return(adapter.dispatch('matches', 'endcap')(text, endcap.quote_text(pattern))) }}
{%- endmacro %}

{% macro default__matches(text, pattern) -%}
    regexp_matches({{ text }}, {{ pattern }})
{%- endmacro %}

{% macro spark__matches(text, pattern) -%}
    regexp_like({{ text }}, {{ pattern }})
{%- endmacro %}


{% macro sha256(text) -%}
    {{ return(adapter.dispatch('sha256', 'endcap')(text)) }}
{%- endmacro %}

{% macro default__sha256(text) -%}
    sha256({{ text }})
{%- endmacro %}

{% macro spark__sha256(text) -%}
    sha2({{ text }}, 256)
{%- endmacro %}


{# The shop's wall-clock time at an instant. #}
{% macro local_time(instant) -%}
    {{ return(adapter.dispatch('local_time', 'endcap')(instant, endcap.quote_text(endcap.setting('timezone')))) }}
{%- endmacro %}

{% macro default__local_time(instant, zone) -%}
    timezone({{ zone }}, cast({{ instant }} as timestamptz))
{%- endmacro %}

{% macro spark__local_time(instant, zone) -%}
    from_utc_timestamp({{ instant }}, {{ zone }})
{%- endmacro %}


{# In a select list: one row for each of the values. #}
{% macro each_of(values) -%}
    {{ return(adapter.dispatch('each_of', 'endcap')(values | join(', '))) }}
{%- endmacro %}

{% macro default__each_of(values) -%}
    unnest([{{ values }}])
{%- endmacro %}

{% macro spark__each_of(values) -%}
    explode(array({{ values }}))
{%- endmacro %}


{# A double as a decimal; null if it is too large. Left to itself, Spark would round some halves the other way. #}
{% macro to_decimal(value, digits, places) -%}
    {{ return(adapter.dispatch('to_decimal', 'endcap')(value, digits, places)) }}
{%- endmacro %}

{% macro default__to_decimal(value, digits, places) -%}
    try_cast({{ value }} as decimal({{ digits }}, {{ places }}))
{%- endmacro %}

{% macro spark__to_decimal(value, digits, places) -%}
    try_cast(round(({{ value }}) * 1e{{ places }}) / 1e{{ places }} as decimal({{ digits }}, {{ places }}))
{%- endmacro %}


{# How many passes a large count takes. They save DuckDB memory; Spark partitions the work itself. #}
{% macro passes(count) -%}
    {{ return(adapter.dispatch('passes', 'endcap')(count)) }}
{%- endmacro %}

{% macro default__passes(count) -%}
    {{ return(count) }}
{%- endmacro %}

{% macro spark__passes(count) -%}
    {{ return(1) }}
{%- endmacro %}


{# In a select list: one row for each whole number from 0 to `last`, which must not be negative. #}
{% macro each_up_to(last) -%}
    {{ return(adapter.dispatch('each_up_to', 'endcap')('cast(' ~ last ~ ' as bigint)')) }}
{%- endmacro %}

{% macro default__each_up_to(last) -%}
    unnest(generate_series(0, {{ last }}))
{%- endmacro %}

{% macro spark__each_up_to(last) -%}
    explode(sequence(0, {{ last }}))
{%- endmacro %}
