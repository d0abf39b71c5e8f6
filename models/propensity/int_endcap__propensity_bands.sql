-- Each model's test ranking, cut finely at the top, where the buyers are.

with backtest as (
    select * from {{ ref('int_endcap__propensity_backtest') }}
),

bands as (
    select
        top_share,
        lag(top_share, 1, 0) over (order by top_share) as previous_share
    from unnest([0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]::double []) as edges (top_share)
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
