with model_in_use as (
    select * from {{ ref('endcap__propensity_model') }}
    where is_calibrated
),

costs as (
    select cast(unnest([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]) as double) as missed_buyer_cost
    union distinct
    select missed_buyer_cost from model_in_use
),

decided as (
    select
        costs.missed_buyer_cost,
        costs.missed_buyer_cost = model_in_use.missed_buyer_cost as is_in_use,
        1 / (1 + costs.missed_buyer_cost) as threshold,
        backtest.weight,
        backtest.bought,
        backtest.probability > 1 / (1 + costs.missed_buyer_cost) as is_contacted
    from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'backtest') }} as backtest
    inner join model_in_use on backtest.model = model_in_use.model
    cross join costs
),

outcomes as (
    select
        missed_buyer_cost,
        is_in_use,
        threshold,
        {{ endcap.propensity_total('if(is_contacted and bought, weight, 0)') }} as buyers_reached,
        {{ endcap.propensity_total('if(not is_contacted and bought, weight, 0)') }} as buyers_missed,
        {{ endcap.propensity_total('if(is_contacted and not bought, weight, 0)') }} as wasted_contacts,
        {{ endcap.propensity_total('if(not bought, weight, 0)') }} as non_buyers
    from decided
    group by all
)

select
    missed_buyer_cost,
    is_in_use,
    threshold,
    buyers_reached + wasted_contacts as contacts,
    buyers_reached,
    buyers_missed,
    buyers_reached / nullif(buyers_reached + wasted_contacts, 0) as precision,
    buyers_reached / (buyers_reached + buyers_missed) as recall,
    wasted_contacts + missed_buyer_cost * buyers_missed as total_cost,
    non_buyers as cost_of_contacting_all,
    missed_buyer_cost * (buyers_reached + buyers_missed) as cost_of_contacting_none
from outcomes
order by missed_buyer_cost
