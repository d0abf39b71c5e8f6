with purchases as (
    select
        customer_key,
        max(purchased_at) as last_purchased_at,
        count(distinct basket_key) as basket_count,
        round(sum(amount), 4) as amount
    from {{ ref('int_endcap__purchases') }}
    where customer_key is not null
    group by customer_key
),

identified as (
    select distinct
        customer_key,
        customer_id
    from {{ ref('int_endcap__baskets') }}
),

measured as (
    select
        purchases.customer_key,
        identified.customer_id,
        customers.segment as given_segment,
        purchases.basket_count,
        purchases.amount,
        cast(floor(
            ({{ endcap.epoch('span.as_of') }} - {{ endcap.epoch('purchases.last_purchased_at') }}) / 86400
        ) as int) as recency_days
    from purchases
    inner join identified on purchases.customer_key = identified.customer_key
    left join {{ ref('int_endcap__customers') }} as customers on identified.customer_id = customers.customer_id
    cross join {{ ref('int_endcap__span') }} as span
),

scored as (
    select
        *,
        {{ endcap.quintile('-recency_days') }} as recency_score,
        {{ endcap.quintile('basket_count') }} as frequency_score,
        {{ endcap.quintile('amount') }} as monetary_score
    from measured
),

named as (
    select
        *,
        case
            when recency_score + frequency_score + monetary_score >= 12 then 'high_value'
            when recency_score + frequency_score + monetary_score >= 7 then 'mid_value'
            else 'low_value'
        end as rfm_segment
    from scored
)

select
    *,
    if((select count(everyone.given_segment) > 0 from named as everyone), given_segment, rfm_segment) as segment
from named
