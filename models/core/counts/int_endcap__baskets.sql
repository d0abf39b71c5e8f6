{% set receipt = 'basket_id, retailer, channel, store_id' %}

-- Receipt numbers are used again. A basket runs on, past midnight too, until its number rests for three hours or
-- passes to another customer on a new day. So a number's lines within one eighth of a day are of one basket.
with stretches as (
    select
        {{ receipt }},
        min(purchased_at) as purchased_at,
        max(purchased_at) as ended_at,
        min(region) as region,
        min(customer_id) as card_id,
        max(customer_id) as last_card_id,
        count_if(quantity > 0) as line_count
    from {{ ref('int_endcap__sales_lines') }}
    group by {{ receipt }}, floor({{ endcap.epoch('purchased_at') }} / 10800)
),

marked as (
    {{ endcap.mark_repeats('stretches', 'basket_id') }}
),

spaced as (
    select
        *,
        coalesce(
            purchased_at < lag(ended_at) over in_time + interval '3' hour
            and (
                cast(purchased_at as date) = cast(lag(purchased_at) over in_time as date)
                or coalesce(card_id = lag(card_id) over in_time, true)
            ),
            false
        ) as runs_on
    from marked
    where is_repeated
    window in_time as (partition by {{ receipt }} order by purchased_at nulls first)
),

started as (
    select
        *,
        max(if(runs_on, null, purchased_at)) over (partition by {{ receipt }} order by purchased_at nulls first)
            as started_at
    from spaced
),

receipts as (
    select
        {{ receipt }},
        ended_at,
        purchased_at,
        cast(purchased_at as date) as purchased_on,
        region,
        card_id,
        coalesce(card_id <> last_card_id, false) as has_several_customers,
        cast(line_count as bigint) as line_count
    from marked
    where not is_repeated

    union all

    select
        {{ receipt }},
        max(ended_at) as ended_at,
        started_at as purchased_at,
        cast(started_at as date) as purchased_on,
        min(region) as region,
        min(card_id) as card_id,
        coalesce(min(card_id) <> max(last_card_id), false) as has_several_customers,
        cast(sum(line_count) as bigint) as line_count
    from started
    group by {{ receipt }}, started_at
),

-- Numbering within each day is far quicker than one sort of every basket, and Spark can share it out.
days as (
    select
        purchased_on,
        cast(sum(count(*)) over (order by purchased_on nulls first) - count(*) as bigint) as earlier_baskets
    from receipts
    group by purchased_on
),

cards as (
    select
        card_id,
        cast(row_number() over (order by card_id) as int) as card_key,
        count(*) as basket_count
    from receipts
    where card_id is not null
    group by card_id
),

-- Distinct counts are slow, so this makes them only where a plain count leaves it open.
shared_cards as (
    select card_id
    from receipts
    where
        card_id in (
            select cards.card_id from cards
            where cards.basket_count >= 50
        )
    group by card_id
    having
        count(purchased_on) / nullif(count(distinct purchased_on), 0)
        >= {{ endcap.setting('shared_card_daily_baskets') }}
)

select
    cast(days.earlier_baskets + row_number() over (
        partition by receipts.purchased_on
        order by
            receipts.purchased_at, receipts.basket_id, receipts.retailer,
            receipts.channel nulls last, receipts.store_id nulls last
    ) as int) as basket_key,
    receipts.basket_id,
    receipts.retailer,
    coalesce(receipts.region, 'unspecified') as region,
    receipts.store_id,
    receipts.channel,
    cards.card_id as customer_id,
    cards.card_key as customer_key,
    receipts.purchased_at,
    receipts.ended_at,
    receipts.line_count,
    shared_cards.card_id as shared_card_id,
    receipts.has_several_customers
from receipts
inner join days on receipts.purchased_on is not distinct from days.purchased_on
left join shared_cards on receipts.card_id = shared_cards.card_id
left join cards
    on cards.card_id = case
        when shared_cards.card_id is null and not receipts.has_several_customers then receipts.card_id
    end
