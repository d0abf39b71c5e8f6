with sold as (
    select
        trips.*,
        purchases.product_key,
        case when purchases.amount > 0 then ln(purchases.amount / purchases.quantity) end as log_price
    from {{ ref('int_endcap__next_lines') }} as purchases
    inner join {{ ref('int_endcap__next_trips') }} as trips
        on purchases.cutoff_index = trips.cutoff_index and purchases.basket_key = trips.basket_key
)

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
    sum(weight_2_days) filter (where log_price is not null) as recent_priced_sales,
    sum({{ endcap.summable('weight_2_days * log_price') }}) as recent_log_price_total
from sold
group by cutoff_index, retailer, region, product_key
