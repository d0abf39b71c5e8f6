{#
    SQL that reads source columns as one of endcap's types. `value` is the result. `text` is what was written, given
    only where reading can fail: a row with a text and no value is unreadable.
#}
{% macro parse_column(type, parts, spelling) %}
    {% if not parts %}
        {% set sql_type = {'number': 'decimal(18, 4)', 'timestamp': 'timestamp', 'boolean': 'boolean'}.get(type, 'string') %}
        {{ return({'value': 'cast(null as ' ~ sql_type ~ ')'}) }}
    {% endif %}

    {% set text = endcap.written_text(parts, is_id=type in ['id', 'person']) %}
    {% if type == 'text' %}
        {{ return({'value': text}) }}
    {% elif type in ['id', 'person'] %}
        {{ return(endcap.parse_id(text, parts, is_person=type == 'person')) }}
    {% elif type == 'timestamp' %}
        {{ return(endcap.parse_timestamp(parts, spelling.date_order)) }}
    {% elif type == 'number' %}
        {{ return(endcap.parse_number(parts, spelling.decimal_mark)) }}
    {% endif %}

    {% set value = endcap.meaning_of("translate(lower(" ~ text ~ "), ' -', '__')", type) %}
    {{ return({'value': value, 'text': endcap.unless_null_word(text)}) }}
{% endmacro %}


{% macro is_text(part) %}
    {{ return(part.type.startswith(('varchar', 'string', 'enum', 'json', 'char'))) }}
{% endmacro %}


{% macro is_time(part) %}
    {{ return(part.type.startswith(('timestamp', 'date'))) }}
{% endmacro %}


{# Source columns as trimmed text, joined; null where all are empty. A whole number has no ".0", whatever its type. #}
{% macro written_text(parts, is_id=false) %}
    {% set texts = [] %}
    {% for part in parts %}
        {% set text = 'cast(' ~ part.sql ~ ' as string)' %}
        {% if part.type.startswith(('double', 'float', 'decimal')) %}
            {% set whole = 'try_cast(' ~ part.sql ~ ' as decimal(38, 0))' %}
            {% set text = 'case when ' ~ part.sql ~ ' = floor(' ~ part.sql ~ ') then cast(' ~ whole ~ ' as string) else ' ~ text ~ ' end' %}
        {% elif part.type == 'json' %}
            {% set text = endcap.tidy_text('(' ~ part.sql ~ " ->> '$')") %}
        {% elif endcap.is_text(part) %}
            {% set text = endcap.tidy_text(text) %}
        {% endif %}
        {% do texts.append('nullif(' ~ text ~ ", '')") %}
    {% endfor %}

    {% if texts | length == 1 %}
        {{ return(texts[0]) }}
    {% elif not is_id %}
        {{ return("nullif(concat_ws(' ', " ~ texts | join(', ') ~ "), '')") }}
    {% endif %}
    {# An id keeps the place of an empty part, so that "1|" is not "|1". #}
    {{ return('nullif(coalesce(' ~ texts | join(", '') || '|' || coalesce(") ~ ", ''), '" ~ '|' * (texts | length - 1) ~ "')") }}
{% endmacro %}


{% macro tidy_text(text) -%}
    {{ return(adapter.dispatch('tidy_text', 'endcap')(text)) }}
{%- endmacro %}


{% macro default__tidy_text(text) -%}
    trim({{ text }})
{%- endmacro %}


{# An accent may be stored apart from its letter, and a space may be a no-break one. Plain ASCII skips the slow part. #}
{% macro duckdb__tidy_text(text) -%}
    case
        when strlen({{ text }}) = length({{ text }}) and {{ text }} not like ' %' and {{ text }} not like '% ' then {{ text }}
        else trim(nfc_normalize(replace({{ text }}, chr(160), ' ')))
    end
{%- endmacro %}


{% macro unless_null_word(text) -%}
    case when lower({{ text }}) not in ('na', 'n/a', '#n/a', 'nan', 'nat', 'null', 'none', '-', {{ endcap.quote_text('\\N') }}) then {{ text }} end
{%- endmacro %}


{# Ids stay as spelled, but for the ".0" that a trip through a float column adds. "1.2E+12" has lost its digits. #}
{% macro parse_id(text, parts, is_person) %}
    {% if not endcap.is_text(parts[0]) %}
        {{ return({'value': "nullif(" ~ text ~ ", 'nan')"}) }}
    {% endif %}
    {% set raw = 'cast(' ~ parts[0].sql ~ ' as string)' %}
    {% set is_rounded = '(contains(' ~ raw ~ ", '+') and " ~ endcap.matches(raw, '^\\s*\\d([.,]\\d+)?E\\+\\d+\\s*$') ~ ')' %}
    {% set value %}
        case
            {% if parts | length == 1 and parts[0].type != 'json' %}when {{ endcap.is_plain_id(raw, is_person) }} then {{ raw }}{% endif %}
            when {{ endcap.matches(text, '^-?\\d+\\.0$') }} then replace({{ text }}, '.0', '')
            when {{ is_rounded }} then null
            {% if is_person %}when contains({{ raw }}, '@') then {{ endcap.pseudonym(text) }}{% endif %}
            else {{ text }}
        end
    {% endset %}
    {{ return({'value': value, 'text': 'case when ' ~ is_rounded ~ ' then ' ~ text ~ ' end'}) }}
{% endmacro %}


{# Nearly every id needs no tidying, and these tests cost far less than tidying it would. #}
{% macro is_plain_id(id, is_person) -%}
    {{ id }} != '' and bit_length({{ id }}) = 8 * length({{ id }})
    {% for pattern in [' %', '% ', '%.0', '%+%'] + (['%@%'] if is_person else []) %} and {{ id }} not like '{{ pattern }}'{% endfor %}
{%- endmacro %}


{% macro pseudonym(email) -%}
    {{ endcap.sha256(endcap.quote_text(env_var('ENDCAP_SALT', '')) ~ ' || lower(' ~ email ~ ')') }}
{%- endmacro %}


{% macro is_placeholder(id) -%}
    {%- set ids = endcap.setting('anonymous_ids') | map('lower') | list -%}
    (
        {{ endcap.is_in('lower(' ~ id ~ ')', ids) }}
        {%- for email in ids if '@' in email %} or coalesce({{ id }} = {{ endcap.pseudonym(endcap.quote_text(email)) }}, false){% endfor %}
    )
{%- endmacro %}
