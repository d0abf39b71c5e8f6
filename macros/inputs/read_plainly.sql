{#
    read_input without Python, for a table or Parquet whose values are plainly written. Where src/endcap/inputs might read
    a value or a header that this cannot, it stops the run.
#}
{% macro is_plain(source) %}
    {{ return('path' not in source or source.path.lower().endswith(('.parquet', '.parq', '.pq'))) }}
{% endmacro %}

{% macro read_plainly(name, source) %}
    {% set input = endcap.declared('stg_endcap__sources').inputs[name] %}
    {% set relation = source.get('relation') or (endcap.parquet_source(source.path) if source else '(select 1 where false)') %}
    {% set found = run_query('describe select * from ' ~ relation ~ ' as raw').rows if source else [] %}
    {% set matched, attributes = endcap.match_plainly(name, input, found) %}
    {% set fallible = matched.items() | selectattr(1) | map('first') | list %}
    select
        {{ input.columns | join(', ') }}, attributes,
        {% for label in ['column', 'value'] -%}
            case when false then cast(null as string) {% for column in fallible if input.columns[column] != 'text' %}
                when {{ column }} is null and written_{{ column }} is not null then {{ endcap.quote_text(column) if label == 'column' else 'written_' ~ column }}
            {%- endfor %} end as unreadable_{{ label }},
        {% endfor -%}
        case when {{ input.columns.items() | rejectattr(1, 'in', ['number']) | map('first') | map('replace', '', 'written_', 1) | join(' is null and ') }} is null
            then 'blank_or_total' end as set_aside_as
    from (
        select
            {% for column, type in input.columns.items() -%}
                written_{{ column }}, {{ endcap.plain_value('written_' ~ column, matched[column], type, relation) }} as {{ column }},
            {% endfor -%}
            {{ endcap.named_texts(attributes) }} as attributes
        from (
            select *{% for column, type in input.columns.items() %}, {{ endcap.plain_text(matched[column], type) }} as written_{{ column }}{% endfor %}
            from {{ relation }} as raw
        ) as raw
    ) as parsed
{% endmacro %}

{# The (name, type) of the source columns behind each column, and the SQL of each attribute. #}
{% macro match_plainly(name, input, found) %}
    {% set words, mapping = endcap.declared('stg_endcap__sources'), endcap.setting('columns').get(name, {}) %}
    {% set named = endcap.customer_attributes() if name == 'customers' else dict.fromkeys(mapping | reject('in', input.columns), true) %}
    {% set by_key, matched, attributes = {}, {}, {} %}
    {% for column in found %}
        {% do by_key.setdefault(endcap.header_key(column[0]), []).append((column[0], column[1] | lower)) %}
    {% endfor %}
    {% for column, type in dict(dict.fromkeys(named, 'id'), **input.columns).items() %}
        {% set usual = [[column]] + words.usual_headers.get(column, []) %}
        {% set headers = mapping.get(column) if column in mapping else [] %}
        {% set headers = headers | list if endcap.is_list(headers) else [headers] | select | list %}
        {% for choice in usual if column not in mapping and not choice | map('replace', '_', '') | reject('in', by_key) | list %}
            {% do headers.extend(choice) if loop.first %}
        {% endfor %}
        {% set parts = matched.setdefault(column, []) %}
        {% for header in (headers or ([column] if column in input.required or named.get(column) else [])) if found %}
            {% set candidates = by_key.get(endcap.header_key(found[header - 1][0] if header is integer and header <= found | length else header), []) %}
            {% set candidates = candidates | selectattr(0, 'eq', header) | list if column in mapping and header in candidates | map('first') else candidates %}
            {% do parts.extend(candidates) if candidates | length == 1 else endcap.stop(
                name ~ ' has ' ~ ('several columns like ' if candidates else 'no column ') ~ header ~ '. Its columns are: '
                ~ found | join(', ', 0) ~ '. Say which is ' ~ column ~ ' in endcap_columns.'
            ) %}
        {% endfor %}
    {% endfor %}
    {% set used = matched.values() | sum(start=[]) %}
    {% for column in by_key.values() | sum(start=[]) if column not in used %}
        {% set key = endcap.header_key(column[0]) %}
        {% if 'is_contactable' in matched and modules.re.search(words.consent_header, key) and 'iscontactable' not in by_key
            and 'is_contactable' not in mapping and 'has_opted_out' not in mapping %}
            {% do endcap.stop(name ~ ' has the column ' ~ column[0] ~ '. ' ~ words.remedies.consent) %}
        {% elif input.get('other_columns') == 'all' and key and key not in matched | map('lower') | map('replace', '_', '') %}
            {% do attributes.update({column[0]: [column]}) %}
        {% endif %}
    {% endfor %}
    {% for column in named if matched[column] %}
        {% do attributes.update({column: matched[column] if column in input.columns else matched.pop(column)}) %}
    {% endfor %}
    {% for column, parts in attributes.items() %}
        {% do attributes.update({column: endcap.plain_value(endcap.plain_text(parts, 'label'), parts, 'label')}) %}
    {% endfor %}
    {{ return((matched, attributes)) }}
{% endmacro %}

{% macro header_key(name) %}
    {{ return(modules.re.sub('[\\W_]+', '', name | string | lower)) }}
{% endmacro %}

{# Source columns as trimmed text, joined; null where they say nothing. A whole number has no ".0". #}
{% macro plain_text(parts, type) %}
    {% set texts, is_id = [], type in ['id', 'person', 'label'] %}
    {% for name, kind in parts %}
        {% set text = 'cast(raw.' ~ endcap.quote_name(name) ~ ' as string)' %}
        {% set text %}
            case
                {% if kind.startswith(('double', 'float', 'decimal')) -%}
                    {% if is_id and not kind.startswith('decimal') -%}
                        when {{ endcap.matches(text, '[eE]') }} and (raw.{{ endcap.quote_name(name) }} % 1 != 0 or abs(raw.{{ endcap.quote_name(name) }}) >= 1e15)
                            then {{ endcap.refuse_value(text, 'Store ids as text or as whole numbers.') }}
                    {% endif -%}
                    when raw.{{ endcap.quote_name(name) }} % 1 = 0 then coalesce(cast(try_cast(raw.{{ endcap.quote_name(name) }} as decimal(38, 0)) as string), {{ text }})
                {% endif -%}
                when bit_length({{ text }}) = 8 * length({{ text }}) then trim({{ text }})
                when {{ endcap.matches(text, '[\u0300-\u036f\u1161-\u11c2\u2126\u212a\u212b\u3099\u309a]') }}
                    then {{ endcap.refuse_value(text, 'Write text in the composed Unicode form, NFC.') }}
                else trim(replace({{ text }}, chr(160), ' '))
            end
        {%- endset %}
        {% do texts.append('coalesce(' ~ text ~ ", '')") %}
    {% endfor %}
    {% set text = texts | join(" || '|' || ") if is_id else 'trim(' ~ texts | join(" || ' ' || ") ~ ')' %}
    {% set words = endcap.declared('stg_endcap__sources') %}
    {% set nothing = ['', '|' * (texts | length - 1)] + words.null_words | reject('in', words.label_words if type == 'label' else []) | list %}
    {{ return('case when not ' ~ endcap.is_in(text, nothing) ~ ' then ' ~ text ~ ' end' if parts else 'cast(null as string)') }}
{% endmacro %}

{% macro plain_value(text, parts, type, relation=none) %}
    {%- set words = endcap.declared('stg_endcap__sources') -%}
    {%- set source, kind = ('raw.' ~ endcap.quote_name(parts[0][0]), parts[0][1]) if parts | length == 1 else (none, '') -%}
    {%- if not parts -%}
        cast(null as {{ words.sql_types.get(type, 'string') }})
    {%- elif type == 'text' -%}
        {{ text }}
    {%- elif type in ['id', 'person', 'label'] -%}
        case
            when {{ endcap.matches(text, '^-?\\d+\\.0$') }} then replace({{ text }}, '.0', '')
            when {{ endcap.matches(text, words.rounded_id) }} then null
            {% if type == 'person' -%}
                when {{ endcap.is_placeholder(text) }} then {{ text }}
                when contains({{ text }}, '@') then {{ endcap.pseudonym(endcap.folded(text)) }}
                when {{ endcap.matches(text, words.phone_number) }} then {{ endcap.pseudonym('translate(lower(' ~ text ~ '), ' ~ endcap.quote_text(words.phone_marks) ~ ", '')") }}
            {% endif -%}
            else {{ text }}
        end
    {%- elif type == 'number' and kind in ['double', 'float'] -%}
        case when {{ text }} is not null then {{ endcap.to_decimal(source, 18, 4) }} end
    {%- elif type == 'number' -%}
        {%- set mark = endcap.plain_decimal_mark(source, relation) if kind.startswith(('string', 'varchar', 'char')) else '.' -%}
        case
            when {{ endcap.matches(text, '^-?\\d+([' ~ mark ~ ']\\d+)?([eE][+-]?\\d+)?\\z') }} then try_cast(replace({{ text }}, ',', '.') as decimal(18, 4))
            when {{ endcap.matches(text, '\\d') }} then {{ endcap.refuse_value(text, 'Write plain numbers, such as -1234.5.') }}
        end
    {%- elif type == 'timestamp' -%}
        {%- set day, clock = '^\\d{4}-\\d\\d-\\d\\d', '[ T]([01]\\d|2[0-3]):\\d\\d' -%}
        case
            when {{ text }} < '1971' and {{ endcap.matches(text, day) }} or {{ text }} > '2099' and {{ endcap.matches(text, day) }} then null
            {# Spark's plain timestamp is an instant. -#}
            when {{ kind == 'timestamp' }} or {{ endcap.matches(text, day ~ clock ~ ':\\d\\d(\\.\\d{1,6})?(Z| UTC| ?[+-]\\d\\d(:?\\d\\d)?)\\z') }}
                then {{ endcap.local_time('try_cast(' ~ text ~ ' as timestamp)') }}
            when {{ endcap.matches(text, day ~ '(' ~ clock ~ '(:\\d\\d(\\.\\d+)?)?)?\\z') }} then try_cast({{ text }} as timestamp)
            when {{ endcap.matches(text, '\\d') }} then {{ endcap.refuse_value(text, 'Write times as 2024-03-01 18:30:00, with or without an offset.') }}
        end
    {%- else -%}
        cast(case translate(lower({{ text }}), ' -', '__')
            {% for word, meaning in (endcap.setting(type ~ '_names') if type in ['event', 'channel', 'status'] else {}).items() -%}
                when {{ endcap.quote_text(word | lower | replace(' ', '_') | replace('-', '_')) }} then '{{ meaning }}'
            {% endfor -%}
            {% for meaning, spellings in words.meanings[type].items() %}{% for word in spellings -%}
                when '{{ word }}' then '{{ meaning }}'
            {% endfor %}{% endfor -%}
            {% if type == 'refusal' %}else if({{ text }} is null, null, 'true'){% endif %}
        end as {{ words.sql_types.get(type, 'string') }})
    {%- endif -%}
{% endmacro %}

{# 1.500 may be one and a half or fifteen hundred, so another row or the setting must show the mark. #}
{% macro plain_decimal_mark(source, relation) %}
    {% set is_ambiguous = endcap.matches(source, endcap.declared('stg_endcap__sources').ambiguous_number) %}
    {% set mark = {'point': '.', 'comma': ','}.get(endcap.setting('decimal_mark')) %}
    {% for row in ([] if mark else run_query(
        'select min(' ~ source ~ ') from ' ~ relation ~ ' as raw where ' ~ endcap.matches(source, '\\d[.,]\\d')
        ~ ' group by contains(' ~ source ~ ", ',') having bool_and(" ~ is_ambiguous ~ ')'
    )) %}
        {% do endcap.stop('"' ~ row[0] ~ '" can be read in two ways, and no other row shows which. Set endcap_decimal_mark.') %}
    {% endfor %}
    {{ return(mark or '.,') }}
{% endmacro %}

{% macro pseudonym(text) -%}
    {%- set key = env_var('ENDCAP_SALT', '') -%}
    {{ 'sha2(' ~ endcap.quote_text(key) ~ ' || ' ~ text ~ ', 256)' if key else endcap.refuse(
        'left(' ~ text ~ ', 0) || ' ~ endcap.quote_text(endcap.declared('stg_endcap__sources').remedies.no_key)
    ) }}
{%- endmacro %}

{% macro refuse_value(text, remedy) -%}
    {{ endcap.refuse("'without Python, endcap cannot read \"' || " ~ text ~ " || '\". " ~ remedy ~ "'") }}
{%- endmacro %}
