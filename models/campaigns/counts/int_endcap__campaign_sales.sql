-- Each known customer's orders, net of returns. A shop with no such till lines uses its purchase events.
with baskets as (
    select * from {{ ref('int_endcap__baskets') }}
    where customer_key is not null and purchased_at is not null
),

movements as (
    select * from {{ ref('int_endcap__movements') }}
),

lines as (
    select
        basket_key,
        product_key,
        quantity,
        amount
    from {{ ref('int_endcap__purchases') }}

    union all

    -- A voucher, or a refund that undoes no purchase in the data, counts where it was rung up.
    select
        credits.basket_key,
        credits.product_key,
        0 as quantity,
        cast(credits.amount as double) as amount
    from movements as credits
    anti join {{ ref('int_endcap__cancellations') }} as cancellations
        on
            credits.product_key = cancellations.product_key
            and credits.purchased_at = cancellations.returned_at
    where credits.quantity <= 0 and credits.amount < 0
),

totals as (
    select
        lines.basket_key,
        max(lines.quantity) > 0 as is_order,
        sum({{ endcap.to_decimal('lines.amount', 18, 4) }}) as spend,
        sum({{ endcap.to_decimal('if(products.unit_cost is null, null, lines.amount)', 18, 4) }}) as costed_spend,
        sum({{ endcap.to_decimal('lines.amount - lines.quantity * products.unit_cost', 18, 4) }}) as margin
    from lines
    inner join {{ ref('int_endcap__products') }} as products on lines.product_key = products.product_key
    group by lines.basket_key
),

-- The shop's margin rate stands in for the odd missing cost.
shop as (
    select
        case
            when sum(costed_spend) >= 0.9 * sum(spend) and sum(spend) > 0
                then cast(sum(margin) as double) / cast(sum(costed_spend) as double)
        end as margin_rate
    from totals
)

select
    baskets.customer_id,
    baskets.purchased_at,
    totals.is_order,
    cast(totals.spend as decimal(18, 4)) as spend,
    {{ endcap.to_decimal(
        'coalesce(totals.margin, 0) + shop.margin_rate * (totals.spend - coalesce(totals.costed_spend, 0))', 18, 4
    ) }} as margin
from totals
inner join baskets on totals.basket_key = baskets.basket_key
cross join shop

union all

select distinct
    customer_id,
    occurred_at as purchased_at,
    true as is_order,
    null as spend,
    null as margin
from {{ ref('int_endcap__events') }}
where event_type = 'purchase' and not exists (select 1 from baskets)
