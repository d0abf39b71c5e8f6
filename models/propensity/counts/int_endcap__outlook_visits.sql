with bought as (
    select
        basket_key,
        count(*) as line_count,
        sum({{ endcap.to_decimal('amount', 18, 4) }}) as spend
    from {{ ref('int_endcap__purchases') }}
    where customer_key is not null and purchased_at is not null
    group by basket_key
),

-- Days are counted back from the live cut-off, so that each lies wholly before or after any other.
dated as (
    select
        baskets.retailer,
        baskets.customer_id,
        baskets.purchased_at,
        bought.line_count,
        bought.spend,
        {{ endcap.propensity_steps_back('baskets.purchased_at', 'windows.cutoff_at', seconds=86400) }} as days_back
    from bought
    inner join {{ ref('int_endcap__baskets') }} as baskets on bought.basket_key = baskets.basket_key
    inner join {{ ref('int_endcap__propensity_windows') }} as windows
        on windows.design = 'outlook' and windows.role = 'live'
)

select
    retailer,
    customer_id,
    days_back,
    cast(max(purchased_at) as date) as bought_on,
    cast(sum(line_count) as int) as line_count,
    cast(greatest(coalesce(sum(spend), 0), 0) as decimal(18, 4)) as spend,
    count(spend) > 0 as is_priced
from dated
group by retailer, customer_id, days_back
