{#
    Selects an input under endcap's column names and types, as _sources.yml lists them. An absent input has no rows, and
    an absent column is null. `attributes` lists the name and value of each other column in use. unreadable_column and
    unreadable_value name a row's first value that is not of its type, and set_aside_as is why the reader left it out.

    Python has prepared it, except on Spark, which has none, and where an input that `stands_alone` is selected without it.
#}
{% macro read_input(name, stands_alone=false) %}
    {% set source = endcap.source_of(name) %}
    {% set prepared = ref('raw_endcap__inputs') if not endcap.is_spark() %}
    {% if not endcap.is_building() %}
        {{ return(endcap.read_plainly(name, {}) if execute else 'select 1') }}
    {% elif not prepared or (stands_alone and 'model.endcap.raw_endcap__inputs' not in selected_resources and endcap.is_plain(source)) %}
        {{ return(endcap.read_plainly(name, source)) }}
    {% endif %}
    {{ return(run_query('select query from ' ~ prepared ~ " where input_name = '" ~ name ~ "'")[0][0]) }}
{% endmacro %}

{# Other commands, such as docs generate, must work before anything is built, and --empty shows no rows. They query no table. #}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ['run', 'build', 'retry'] and not flags.EMPTY) }}
{% endmacro %}

{# Whether an id stands for nobody. #}
{% macro is_placeholder(id) -%}
    {{ endcap.is_in('lower(' ~ id ~ ')', endcap.setting('anonymous_ids') | map('lower') | list) }}
{%- endmacro %}

{# An answer that cannot be read is a refusal too. A blank is none. #}
{% macro refuses_contact(prefix='') -%}
    coalesce(not {{ prefix }}is_contactable or {{ prefix }}has_opted_out or {{ prefix }}unreadable_column = 'is_contactable', false)
{%- endmacro %}

{# The rows, with is_repeated where another has the same id. Windows are slow, so only those rows should meet one. #}
{% macro mark_repeats(relation, id) -%}
    select given.*, repeats.{{ id }} is not null as is_repeated
    from {{ relation }} as given
    left join (select {{ id }} from {{ relation }} group by {{ id }} having count(*) > 1) as repeats
        on given.{{ id }} = repeats.{{ id }}
{%- endmacro %}
