-- Each time that a visitor viewed or bought a brand. From here on, "brand" is the column in endcap_browse_by.
{% set column = endcap.setting('browse_by') %}
{% set events_have_column = column in ['product_id', 'brand', 'category'] %}
{% set is_view = endcap.is_in('events.event_type', endcap.setting('browse_event_types')) %}

with visitors as (
    select * from {{ ref('int_endcap__browse_visitors') }}
),

chosen as (
    select * from {{ ref('int_endcap__browse_outcome') }}
),

brands as (
    {{ endcap.browse_brands() }}
)

select
    visitors.visitor_key,
    {{ 'events.' ~ column if events_have_column else 'brands.brand' }} as brand,
    events.occurred_at,
    cast(null as timestamp) as cancelled_at,
    events.event_type = 'purchase' as is_purchase,
    events.event_type = 'purchase' and chosen.outcome = 'events' as is_outcome,
    events.event_type = 'purchase' and chosen.outcome = 'store' as is_elsewhere
from {{ ref('int_endcap__events') }} as events
inner join visitors on events.visitor_key = visitors.visitor_key
{% if not events_have_column -%}
    left join brands on events.product_id = brands.product_id
{% endif -%}
cross join chosen
where events.event_type = 'purchase' or {{ is_view }}

union all

select
    visitors.visitor_key,
    brands.brand,
    basket_lines.purchased_at as occurred_at,
    basket_lines.cancelled_at,
    true as is_purchase,
    chosen.outcome != 'events'
    and chosen.outcome in ('any', coalesce(baskets.channel, chosen.outcome))
    and basket_lines.cancelled_at is null as is_outcome,
    chosen.outcome in ('store', 'online') and coalesce(baskets.channel != chosen.outcome, false) as is_elsewhere
from {{ ref('int_endcap__basket_lines') }} as basket_lines
inner join {{ ref('int_endcap__baskets') }} as baskets on basket_lines.basket_key = baskets.basket_key
inner join visitors on baskets.customer_id = visitors.customer_id
inner join brands on basket_lines.product_key = brands.product_key
cross join chosen
