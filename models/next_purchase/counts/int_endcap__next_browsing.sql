-- What each visitor has lately looked at. A visitor who had not bought by a cut-off is kept if it is the live one, or
-- if a first basket followed it, as only those can be scored.
{% set days, most_products = 28, 30 %}

with cutoffs as (
    select * from {{ ref('int_endcap__next_cutoffs') }}
),

aged as (
    select
        cutoffs.cutoff_index,
        events.visitor_key,
        events.customer_id,
        products.product_key,
        events.event_type,
        -- The web's feed may run on after the tills' has stopped.
        (
            {{ endcap.epoch('if(cutoffs.cutoff_index = 0, span.as_of, cutoffs.cutoff_at)') }}
            - {{ endcap.epoch('events.occurred_at') }}
        )
        / 86400 as days_ago
    from {{ ref('int_endcap__events') }} as events
    inner join {{ ref('int_endcap__products') }} as products on events.product_id = products.product_id
    cross join {{ ref('int_endcap__span') }} as span
    inner join cutoffs
        on
            events.occurred_at >= cutoffs.cutoff_at - interval '{{ days }}' day
            and (events.occurred_at < cutoffs.cutoff_at or cutoffs.cutoff_index = 0)
    where events.event_type in ('view', 'cart', 'checkout')
),

looked_at as (
    select
        cutoff_index,
        visitor_key,
        customer_id,
        product_key,
        sum(if(event_type = 'view', {{ endcap.halved('days_ago', 7) }}, 0)) as views,
        sum(if(event_type = 'view', 0, {{ endcap.halved('days_ago', 7) }})) as carts,
        min(days_ago) as days_since_look
    from aged
    group by cutoff_index, visitor_key, customer_id, product_key
),

customers as (
    select
        baskets.customer_id,
        min(baskets.customer_key) as customer_key,
        min(baskets.purchased_at) as first_bought_at,
        min(baskets.basket_key) as first_basket_key
    from {{ ref('int_endcap__baskets') }} as baskets
    where baskets.customer_id in (select looked_at.customer_id from looked_at)
    group by baskets.customer_id
),

ranked as (
    select
        looked_at.*,
        customers.customer_key,
        customers.customer_key is null or coalesce(customers.first_bought_at >= cutoffs.cutoff_at, false)
            as is_newcomer,
        case
            when
                customers.first_bought_at >= cutoffs.cutoff_at
                and customers.first_bought_at < cutoffs.cutoff_at + cutoffs.horizon_days * interval '1' day
                then customers.first_basket_key
        end as first_basket_key,
        row_number() over (
            partition by looked_at.cutoff_index, looked_at.visitor_key
            order by looked_at.views + 3 * looked_at.carts desc, looked_at.product_key asc
        ) as place
    from looked_at
    inner join cutoffs on looked_at.cutoff_index = cutoffs.cutoff_index
    left join customers on looked_at.customer_id = customers.customer_id
)

select
    cutoff_index,
    visitor_key,
    if(is_newcomer, null, customer_key) as customer_key,
    first_basket_key,
    product_key,
    cast(views as float) as views,
    cast(carts as float) as carts,
    cast(days_since_look as float) as days_since_look
from ranked
where place <= {{ most_products }} and (cutoff_index = 0 or not is_newcomer or first_basket_key is not null)
