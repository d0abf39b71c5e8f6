with purchases as (
    select
        count(*) > 0 as has_purchases,
        count(purchases.customer_key) > 0 as has_customers,
        count(purchases.purchased_at) > 0 as has_dates
    from {{ ref('int_endcap__purchases') }} as purchases
),

events as (
    select
        count(*) > 0 as has_events,
        count(*) filter (where {{ endcap.is_in('event_type', endcap.setting('browse_event_types')) }}) > 0 as has_views,
        count(*) filter (where event_type = 'purchase') > 0 as has_purchase_events
    from {{ ref('int_endcap__events') }}
),

customers as (
    select
        count(distinct baskets.customer_key) as known_count,
        count_if(baskets.customer_key is not null and answers.is_contactable is not false) > 0 as has_consent
    from {{ ref('int_endcap__baskets') }} as baskets
    left join {{ ref('int_endcap__customers') }} as answers on baskets.customer_id = answers.customer_id
),

spans as (
    select
        cast(({{ endcap.epoch('last_purchased_at') }} - {{ endcap.epoch('first_purchased_at') }}) / 86400 as float)
            as till_days,
        cast(({{ endcap.epoch('last_occurred_at') }} - {{ endcap.epoch('first_occurred_at') }}) / 86400 as float)
            as event_days
    from {{ ref('int_endcap__span') }}
),

needs as (
    select
        methods.method,
        case
            when methods.reads = 'events' and not events.has_events
                then 'Needs web events, such as a GA4 export. Give them with --events, or endcap_events in dbt.'
            when methods.method = 'browse_effect' and not events.has_views
                then 'Needs events of type {{ endcap.setting("browse_event_types") | join(" or ") }}.'
            when
                methods.reads = 'events'
                and not (events.has_purchase_events or (purchases.has_customers and purchases.has_dates))
                then 'Needs purchase events, or transactions with customer_id and purchased_at.'
            when
                methods.method = 'browse_effect' and not (purchases.has_customers and purchases.has_dates)
                and {{ endcap.setting('browse_channel') not in ['auto', 'events'] }}
                then
                    'endcap_browse_channel is {{ endcap.setting("browse_channel") }}, which needs transactions with '
                    || 'customer_id and purchased_at. Set it to events to use purchase events.'
            when methods.reads = 'either' and events.has_events then null
            when methods.reads != 'events' and not purchases.has_purchases
                then 'Needs till lines. Give them with --transactions, or endcap_transactions in dbt.'
            when methods.reads in ('customers', 'visits', 'either') and not purchases.has_customers
                then 'Needs customer_id in the transactions.'
            when methods.reads in ('visits', 'either') and not purchases.has_dates
                then 'Needs purchased_at in the transactions.'
        end as missing,
        case
            when methods.reads = 'events' and spans.event_days < 60
                then
                    'The web events cover only ' || cast(floor(spans.event_days) + 1 as int)
                    || if(spans.event_days < 1, ' day.', ' days.') || ' Export three months or more.'
            when
                methods.method in ('next_purchase', 'campaigns')
                and customers.known_count > 0 and not customers.has_consent
                then 'No customer accepts marketing, so there is nobody to list. Ask for consent at the checkout.'
            when methods.reads != 'events' and spans.till_days < 83
                then
                    'The till lines cover only ' || cast(floor(spans.till_days) + 1 as int)
                    || if(spans.till_days < 1, ' day.', ' days.')
                    || ' Export three months or more; a year shows seasons.'
            when methods.reads not in ('events', 'baskets') and customers.known_count < 200
                then 'Few customers are known. It takes a few hundred who come back.'
        end as shortage
    from (
        values
        ('browse_effect', 'events'),
        ('upsell', 'baskets'),
        ('next_purchase', 'customers'),
        ('decision_tree', 'customers'),
        ('propensity', 'events'),
        ('outlook', 'visits'),
        ('campaigns', 'either')
    ) as methods (method, reads)
    cross join purchases
    cross join events
    cross join customers
    cross join spans
)

-- The run's closing hook, record_methods, marks the methods that it built.
select
    method,
    false as has_run,
    missing is null as has_inputs,
    coalesce(missing, 'Not built in this run.') as reason,
    if(missing is null, shortage, null) as shortage
from needs
