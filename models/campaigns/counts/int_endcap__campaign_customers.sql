-- What each assigned customer did during the campaign and before it. Those who did nothing have no row.
{% set earlier = {'lately': (0, 28), 'earlier': (28, 84), 'long_ago': (84, 364)} %}

with buyers as (
    select
        customer_id,
        cast(row_number() over (order by customer_id) as int) as buyer_key
    from {{ ref('int_endcap__campaign_sales') }}
    group by customer_id
),

aged as (
    select
        arms.arm_key,
        buyers.buyer_key,
        cast(sales.is_order as int) as orders,
        sales.spend,
        sales.margin,
        ({{ endcap.epoch('assigned.sent_at') }} - {{ endcap.epoch('sales.purchased_at') }}) / 86400 as days_before
    from {{ ref('stg_endcap__campaigns') }} as assigned
    inner join {{ ref('int_endcap__campaign_arms') }} as arms
        on assigned.campaign = arms.campaign and assigned.arm = arms.arm
    inner join buyers on assigned.customer_id = buyers.customer_id
    inner join {{ ref('int_endcap__campaign_sales') }} as sales on buyers.customer_id = sales.customer_id
    where
        assigned.set_aside_reason is null
        and sales.purchased_at < assigned.ends_at
        and sales.purchased_at >= assigned.sent_at - interval '364' day
)

select
    arm_key,
    buyer_key,
    {% for name, (after, until) in earlier.items() -%}
        cast(sum(if(days_before > {{ after }} and days_before <= {{ until }}, orders, 0)) as int) as orders_{{ name }},
        cast(coalesce(sum(if(days_before > {{ after }} and days_before <= {{ until }}, spend, 0)), 0) as float)
            as spend_{{ name }},
    {% endfor -%}
    cast(sum(if(days_before <= 0, orders, 0)) as int) as orders,
    cast(coalesce(sum(if(days_before <= 0, spend, 0)), 0) as double) as spend,
    cast(coalesce(sum(if(days_before <= 0, margin, 0)), 0) as double) as margin
from aged
group by arm_key, buyer_key
