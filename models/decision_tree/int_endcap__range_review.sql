{{ config(materialized='ephemeral') }}

select
    products.*,  -- noqa: AM04
    steps.* exclude (steps.product_id),
    forecasts.demand,
    forecasts.demand_low,
    forecasts.demand_high,
    forecasts.week_count
from {{ endcap.part_of(ref('int_endcap__delist_steps'), 'steps') }} as steps
inner join {{ ref('int_endcap__range_products') }} as products on steps.product_id = products.product_id
inner join {{ ref('int_endcap__range_forecasts') }} as forecasts
    on products.product_key = forecasts.product_key and not forecasts.is_backtest
