-- One cut-off at a time, so that its trips and its totals stay in memory.
{% for cutoff_index in range(endcap.next_cutoff_count()) %}
    {% set trips = '(select * from ' ~ ref('int_endcap__next_trips') ~ ' where cutoff_index = ' ~ cutoff_index ~ ')' %}
    select
        cutoff_index,
        retailer,
        region,
        product_key,
        max(days_ago) as days_on_sale,
        {% for days in [2, 7, 28, 90] -%}
            sum(weight_{{ days }}_days) as sales_{{ days }}_days,
        {% endfor -%}
        sum(tiny_weight_60_days) as tiny_basket_sales,
        count(log_price) as priced_sales,
        sum({{ endcap.summable('log_price') }}) as log_price_total,
        sum(case when log_price is not null then weight_2_days end) as recent_priced_sales,
        sum({{ endcap.summable('weight_2_days * log_price') }}) as recent_log_price_total
    from (
        select
            *,
            case when price > 0 then ln(price) end as log_price
        from ({{ endcap.trip_lines(trips) }}) as bought
    ) as sold
    group by cutoff_index, retailer, region, product_key
    {{ 'union all' if not loop.last }}
{% endfor %}
