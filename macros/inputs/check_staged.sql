{# A post-hook for staging models: stops the run if an input is empty, or if too much of it would be lost. #}
{% macro check_staged(name) %}
    {% if not endcap.is_building() or endcap.written_input(name) is none %}
        {{ return('') }}
    {% endif %}
    {% set declared = endcap.declared('stg_endcap__sources') %}
    {% set query %}
        with reasons as (
            select set_aside_reason as reason, unreadable_column, count(*) as row_count, min(unreadable_value) as example,
                {{ 'if(set_aside_reason is null and amount <> 0, upper(currency), null)' if name == 'transactions' else "''" }} as currency
            from {{ this }}
            where coalesce(set_aside_reason, '') <> 'blank_or_total'
            group by all
        ),

        totals as (
            select
                sum(row_count) as all_rows,
                count_if(reason is null) > 0 as has_used,
                sum(row_count) filter (where unreadable_column is not null) as unreadable,
                sum(row_count) filter (where reason like 'missing%') as missing,
                max_by(unreadable_column, row_count) filter (where unreadable_column is not null) as worst_column,
                max_by(substr(reason, 9), row_count) filter (where reason like 'missing%') as most_missed,
                min(currency) as first_currency, max(currency) as last_currency,
                max_by(reason, row_count) as main_reason
            from reasons
        )

        select case
            when all_rows is null then 'the {{ name }} input has no rows. Point endcap_{{ name }} at data, or unset it.'
            when all_rows > 2000000000 then '{{ name }} has over two billion rows, the most that endcap can number. Give a shorter history.'
            when unreadable > greatest(1, 0.05 * all_rows) or (unreadable > 0 and not has_used) then
                '{{ name }}.' || worst_column || ' cannot be read in ' || worst_rows || ' of ' || all_rows || ' rows, such as "' || example || '". '
                || case worst_column
                    {% for column, type in declared.inputs[name].columns.items() if type in declared.remedies -%}
                        when '{{ column }}' then {{ endcap.quote_text(declared.remedies[type]) }}
                    {% endfor -%}
                    else 'Use the export as it was made.'
                end
            when missing > greatest(1, {{ endcap.setting('check_max_faulty_share') }} * all_rows) then
                missing || ' of the ' || all_rows || ' rows of {{ name }} would be lost, mostly for having no ' || most_missed
                || '. Fill it in, or check endcap_columns. To go on without those rows, raise endcap_check_max_faulty_share.'
            {% if name == 'transactions' -%}
                when first_currency <> last_currency then
                    'transactions has amounts in several currencies, such as ' || first_currency || ' and ' || last_currency
                    || '. Convert them to one, or run each apart. If they are converted already, map currency to nothing.'
            {% endif -%}
            when not has_used then
                'every row of {{ name }} was set aside (' || main_reason || '). Check the input, endcap_columns and endcap_as_of.'
        end
        from totals
        left join (select unreadable_column, sum(row_count) as worst_rows, min(example) as example from reasons group by all) as columns
            on totals.worst_column = columns.unreadable_column
    {% endset %}
    {% set fault = run_query(query)[0][0] %}
    {{ return(endcap.stop(fault) if fault else '') }}
{% endmacro %}
