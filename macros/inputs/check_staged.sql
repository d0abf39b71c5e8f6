{# A post-hook for staging models: stops the run if an input is empty, or too much of it is unreadable to set aside. #}
{% macro check_staged(name, time_column=none) %}
    {% if not execute or endcap.written_input(name) is none %}
        {{ return('') }}
    {% endif %}
    {% set rows, unreadable = run_query('select count(*), count(unreadable_column) from ' ~ this)[0] %}
    {% set used = run_query('select 1 as one from ' ~ this ~ ' where set_aside_reason is null limit 1') | length %}

    {% if unreadable > [1, 0.05 * rows] | max or (unreadable and not used) %}
        {% set worst = run_query(
            'select unreadable_column, count(*) as n, min(unreadable_value) from ' ~ this
            ~ ' where unreadable_column is not null group by 1 order by 2 desc, 1 limit 1'
        )[0] %}
        {% do endcap.stop(
            name ~ '.' ~ worst[0] ~ ' cannot be read in ' ~ worst[1] ~ ' of ' ~ rows ~ ' rows, such as "' ~ worst[2] ~ '". '
            ~ endcap.remedy_for(endcap.setting_rules()[name].columns.get(worst[0], 'number'))
        ) %}
    {% elif not rows %}
        {% do endcap.stop('the ' ~ name ~ ' input has no rows. Point endcap_' ~ name ~ ' at data, or unset it.') %}
    {% elif not used %}
        {% set reasons = run_query('select distinct set_aside_reason from ' ~ this ~ ' order by 1').columns[0].values() %}
        {% do endcap.stop(
            'every row of ' ~ name ~ ' was set aside (' ~ reasons | join(', ') ~ '). Check the input, endcap_columns and endcap_as_of.'
        ) %}
    {% elif time_column and endcap.setting('as_of') is none %}
        {% do endcap.check_newest_rows(name, time_column) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# The newest row sets the default cut-off, so one mistyped year would make all the real data look stale. #}
{% macro check_newest_rows(name, time_column) %}
    {% set query %}
        select day, previous_day, rows_from_here
        from (
            select
                day,
                lag(day) over (order by day) as previous_day,
                sum(row_count) over (order by day desc) as rows_from_here,
                sum(row_count) over () as all_rows
            from (
                select cast({{ time_column }} as date) as day, count(*) as row_count
                from {{ this }}
                where set_aside_reason is null and {{ time_column }} is not null
                group by 1
            ) as days
        ) as gaps
        where day > previous_day + interval '180' day and rows_from_here < 0.01 * all_rows
        order by day
    {% endset %}
    {% for day, previous_day, rows in run_query(query) %}
        {% do endcap.stop(
            name ~ ' stops on ' ~ previous_day ~ ', then has ' ~ rows ~ ' more rows from ' ~ day ~ '. If their dates are wrong, '
            ~ 'set endcap_as_of to ' ~ (previous_day + modules.datetime.timedelta(days=1)) ~ '; if not, set it to a time after them.'
        ) %}
    {% endfor %}
{% endmacro %}


{% macro remedy_for(type) %}
    {{ return({
        'event': 'Say what each name means in endcap_event_names, as in {product_page: view, scroll: other}.',
        'channel': 'Say what each name means in endcap_channel_names, as in {kiosk: store, app: online}.',
        'timestamp': 'Write times as 2024-03-01 18:30, or check endcap_date_order and endcap_columns.',
        'number': 'Write plain numbers, or check endcap_decimal_mark and endcap_columns.',
        'boolean': 'Write true or false, yes or no, or 1 or 0.',
    }.get(type, 'A spreadsheet has rounded these ids. Export them again as text.')) }}
{% endmacro %}
