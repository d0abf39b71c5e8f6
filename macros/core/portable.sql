{# The few expressions that DuckDB and Spark spell differently. #}

{% macro is_spark() %}
    {{ return(adapter.type() in ['spark', 'databricks']) }}
{% endmacro %}

{% macro on_engine(duckdb, spark) %}
    {{ return(spark if endcap.is_spark() else duckdb) }}
{% endmacro %}

{# Lower case, letter by letter. Left to itself, Spark gives a Turkish İ two characters, and a final Σ its own form. #}
{% macro folded(text) -%}
    lower({{ endcap.on_engine('{}', "translate({}, 'İΣ', 'iσ')").format(text) }})
{%- endmacro %}

{% macro quote_text(value) -%}
    '{{ endcap.on_engine(value | replace("'", "''"), value | replace('\\', '\\\\') | replace("'", "\\'")) }}'
{%- endmacro %}

{% macro quote_name(name) -%}
    {{ adapter.quote(endcap.on_engine(name | replace('"', '""'), name | replace('`', '``'))) }}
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
    {{ endcap.on_engine('epoch({})', '(unix_micros(cast({} as timestamp)) / 1e6)').format(timestamp) }}
{%- endmacro %}

{# Whether the regular expression is found anywhere in the text. #}
{% macro matches(text, pattern) -%}
    {{ endcap.on_engine('regexp_matches', 'regexp_like') }}({{ text }}, {{ endcap.quote_text(pattern) }})
{%- endmacro %}

{# The shop's wall-clock time at an instant. #}
{% macro local_time(instant) -%}
    {%- set zone = endcap.quote_text(endcap.setting('timezone')) -%}
    {{ endcap.on_engine('timezone({1}, cast({0} as timestamptz))', 'from_utc_timestamp({0}, {1})').format(instant, zone) }}
{%- endmacro %}

{# In a select list: one row for each entry of a list, for each of the values, or for each whole number from 0 to `last`. #}
{% macro each_in(list) -%}
    {{ endcap.on_engine('unnest', 'explode') }}({{ list }})
{%- endmacro %}

{% macro each_of(values) -%}
    {{ endcap.each_in(endcap.on_engine('[{}]', 'array({})').format(values | join(', '))) }}
{%- endmacro %}

{% macro each_up_to(last) -%}
    {{ endcap.each_in(endcap.on_engine('generate_series', 'sequence') ~ '(0, cast(' ~ last ~ ' as bigint))') }}
{%- endmacro %}

{# A list of records, each a `name` and the `value` of its SQL, which is text. #}
{% macro named_texts(entries) -%}
    {%- set records %}{% for name, value in entries.items() %}{{ endcap.on_engine('', 'struct') }}({{ endcap.quote_text(name) }}, {{ value }}){{ ', ' if not loop.last }}{% endfor %}{% endset -%}
    cast({{ endcap.on_engine('[{}] as struct(name string, value string)[]', 'array({}) as array<struct<name: string, value: string>>').format(records) }})
{%- endmacro %}

{# A double as a decimal; null if it is too large. Left to itself, Spark would round some halves the other way. #}
{% macro to_decimal(value, digits, places) -%}
    try_cast({{ endcap.on_engine('{0}', 'round(({0}) * 1e{1}) / 1e{1}').format(value, places) }} as decimal({{ digits }}, {{ places }}))
{%- endmacro %}

{# A number in [0, 1) fixed by the text, the same on every engine and version. #}
{% macro draw(text) -%}
    cast({{ endcap.on_engine("'0x' || {}", 'conv({}, 16, 10)').format('substr(md5(' ~ text ~ '), 1, 8)') }} as bigint) / 4294967296e0
{%- endmacro %}

{% macro parquet_source(path) -%}
    {{ endcap.on_engine('read_parquet(' ~ endcap.quote_text(path) ~ ', union_by_name = true)', 'parquet.' ~ endcap.quote_name(path)) }}
{%- endmacro %}
