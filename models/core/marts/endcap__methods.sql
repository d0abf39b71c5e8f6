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

needs as (
    select
        methods.method,
        case
            when methods.reads = 'events' and not events.has_events then 'Needs web events: set endcap_events.'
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
                then 'Needs till lines: set endcap_transactions.'
            when methods.reads in ('customers', 'visits', 'either') and not purchases.has_customers
                then 'Needs customer_id in the transactions.'
            when methods.reads in ('visits', 'either') and not purchases.has_dates
                then 'Needs purchased_at in the transactions.'
        end as missing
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
)

-- The run's closing hook, record_methods, marks the methods that it built.
select
    method,
    false as has_run,
    missing is null as has_inputs,
    coalesce(missing, 'Not built in this run.') as reason
from needs
