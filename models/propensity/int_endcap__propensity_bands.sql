{{ config(materialized='ephemeral') }}

-- Each model's test ranking, cut finely at the top, where the buyers are.

with backtest as (
    select * from {{ ref('int_endcap__propensity_backtest') }}
),

bands as (
    select
        top_percent / 100 as top_share,
        lag(top_percent, 1, 0) over (order by top_percent) / 100 as previous_share
    from unnest([1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100]) as edges (top_percent)
)

select
    backtest.model,
    bands.top_share,
    {{ endcap.propensity_total('backtest.weight') }} as visitors,
    {{ endcap.propensity_total('backtest.weight * backtest.bought::integer') }} as buyers,
    {{ endcap.propensity_total('backtest.weight * backtest.probability') }} as expected_buyers,
    count(*) as example_count
from backtest
inner join bands on backtest.share_ahead >= bands.previous_share and backtest.share_ahead < bands.top_share
group by backtest.model, bands.top_share
