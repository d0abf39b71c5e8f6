{# A local timestamp, from a column of any type or from a date and a time in two columns. #}
{% macro parse_timestamp(parts, date_order) %}
    {% set text = endcap.written_text(parts) %}
    {% if parts | length > 1 or not endcap.is_time(parts[0]) %}
        {% set value = adapter.dispatch('timestamp_from_text', 'endcap')(text, date_order) %}
        {{ return({'value': value, 'text': endcap.unless_null_word(text)}) }}
    {% endif %}
    {% set value = endcap.local_time(parts[0].sql) if 'zone' in parts[0].type else 'cast(' ~ parts[0].sql ~ ' as timestamp)' %}
    {{ return({'value': value, 'text': 'case when ' ~ endcap.is_unread(value, 'timestamp') ~ ' then ' ~ text ~ ' end'}) }}
{% endmacro %}


{% macro default__timestamp_from_text(text, date_order) -%}
    case
        when {{ endcap.matches(text, ':\\d\\d(\\.\\d+)? ?(Z|UTC|[+-]\\d\\d:?\\d\\d)$') }}
            then {{ endcap.local_time('try_cast(' ~ text ~ ' as timestamp)') }}
        else try_cast({{ text }} as timestamp)
    end
{%- endmacro %}


{% macro duckdb__timestamp_from_text(text, date_order) -%}
    {%- set numeric = '%m-%d' if date_order == 'month_first' else '%d-%m' -%}
    {%- set date_formats = [
        numeric ~ '-%y', numeric ~ '-%Y', '%Y-%m-%d', '%Y%m%d',
        '%d-%b-%y', '%d-%b-%Y', '%d-%B-%Y', '%b-%d-%Y', '%B-%d-%Y',
    ] -%}
    {%- set wall_clock -%}
        try_strptime(regexp_replace(piece.day, '[./,\s-]+', '-', 'g'), {{ date_formats }})
        + (
            try_strptime(
                coalesce(nullif(piece.clock, ''), '0:00') || piece.half,
                ['%H:%M:%S', '%H:%M', '%H:%M:%S.%n', '%I:%M:%S%p', '%I:%M%p', '%I:%M:%S.%n%p']
            )::timestamp - timestamp '1900-01-01'
        )
    {%- endset -%}
    case
        when regexp_full_match({{ text }}, '\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?')
            then try_cast({{ text }} as timestamp)
        -- A spreadsheet's count of days.
        when regexp_full_match({{ text }}, '[2-7]\d{4}([.,]\d+)?')
            then timestamp '1899-12-30' + to_seconds(round(replace({{ text }}, ',', '.')::double * 86400))
        when regexp_full_match({{ text }}, '20\d{12}') then try_strptime({{ text }}, '%Y%m%d%H%M%S')
        {% for digits, per_second in [(10, 1), (13, 1000), (16, 1000000)] -%}
            when regexp_full_match({{ text }}, '[1-3]\d{{ '{' ~ (digits - 1) ~ '}' }}(\.\d+)?')
                then {{ endcap.local_time('to_timestamp(' ~ text ~ '::double / ' ~ per_second ~ ')') }}
        {% endfor -%}
        else list_transform(
            [regexp_extract(
                upper({{ text }}),
                '^(.*?)(?:[T\pZ,]+(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?)\pZ*([AP]M)?\pZ*(Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?)?$',
                ['day', 'clock', 'half', 'utc', 'hours', 'minutes']
            )],
            lambda piece: case
                when piece.utc || piece.hours = '' then {{ wall_clock }}
                else {{ endcap.local_time(
                    "timezone('UTC', " ~ wall_clock ~ " - to_hours(coalesce(try_cast(piece.hours as int), 0))"
                    ~ " - to_minutes(coalesce(try_cast(piece.hours[1] || piece.minutes as int), 0)))"
                ) }}
            end
        )[1]
    end
{%- endmacro %}
