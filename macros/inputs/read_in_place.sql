{# Copying clean Parquet into a table costs more than every later reading of it, so staging leaves it where it is. #}
{% materialization staged, default %}
    {% set kind = 'view' if endcap.in_place_mark() in sql else 'table' %}
    {{ return(context['materialization_' ~ kind ~ '_' ~ adapter.type()]()) }}
{% endmaterialization %}


{% macro in_place_mark() -%}
    /* endcap reads this input in place */
{%- endmacro %}


{# A view's text can be read back, so one that would hold the salt of a pseudonym is never made. #}
{% macro can_read_in_place(name, matched, clean) %}
    {{ return(
        config.get('materialized') == 'staged'
        and adapter.type() == 'duckdb'
        and endcap.file_format(name) == 'parquet'
        and not endcap.preset_of(name)
        and not matched.items() | selectattr(1) | map('first') | reject('in', clean) | list
        and '@' not in endcap.setting('anonymous_ids') | join
    ) }}
{% endmacro %}


{# Only the files that were found clean may be read without parsing. #}
{% macro in_place_guard(name) -%}
    {%- set path = endcap.setting(name) -%}
    {%- set stamp -%}
        select concat_ws(' ', count(*), sum(size), sum(epoch_us(last_modified))) from read_blob({{ endcap.quote_text(path) }})
    {%- endset -%}
    {{ endcap.in_place_mark() }}
    where case
        when ({{ stamp }}) = '{{ run_query(stamp)[0][0] }}' then true
        else error({{ endcap.quote_text('endcap: ' ~ path ~ ' has changed since it was staged. Run dbt again from staging on.') }})
    end
{%- endmacro %}
