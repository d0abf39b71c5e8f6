-- Who has viewed a brand lately, and has not bought it in that time through any channel, and may be
-- reminded of it.
with contacts as (
    select
        contacts.*,
        contacts.occurred_at >= span.as_of - {{ endcap.setting('browse_nudge_days') }} * interval '1' day as is_recent
    from {{ ref('int_endcap__browse_contacts') }} as contacts
    cross join {{ ref('int_endcap__span') }} as span
    where contacts.brand is not null and contacts.cancelled_at is null
),

-- A brand is of a restricted kind if half of its products are.
restricted as (
    select
        brands.brand,
        restrictions.kind,
        restrictions.promoted_to,
        2 * count(*) >= sum(count(*)) over (partition by brands.brand) as is_its_kind
    from ({{ endcap.browse_brands() }}) as brands
    left join {{ ref('int_endcap__restrictions') }} as restrictions on brands.product_key = restrictions.product_key
    group by brands.brand, restrictions.kind, restrictions.promoted_to
),

buyers as (
    select distinct
        baskets.customer_id,
        guarded.restricted_kind
    from {{ ref('int_endcap__purchases') }} as purchases
    inner join {{ endcap.guarded_products() }} as guarded on purchases.product_key = guarded.product_key
    inner join {{ ref('int_endcap__baskets') }} as baskets on purchases.basket_key = baskets.basket_key
),

viewed as (
    select
        visitor_key,
        brand,
        count(*) as view_count,
        max(occurred_at) as last_viewed_at
    from contacts
    where is_recent and not is_purchase
    group by visitor_key, brand
)

select
    visitors.customer_id,
    visitors.profile_key,
    viewed.brand,
    viewed.view_count,
    viewed.last_viewed_at,
    count(contacts.brand) > 0 as had_bought
from viewed
inner join {{ ref('int_endcap__browse_visitors') }} as visitors on viewed.visitor_key = visitors.visitor_key
left join contacts
    on viewed.visitor_key = contacts.visitor_key and viewed.brand = contacts.brand and contacts.is_purchase
left join restricted
    on viewed.brand = restricted.brand and restricted.is_its_kind and restricted.promoted_to != 'anyone'
left join buyers on visitors.customer_id = buyers.customer_id and restricted.kind = buyers.restricted_kind
group by visitors.customer_id, visitors.profile_key, viewed.brand, viewed.view_count, viewed.last_viewed_at
having count(*) filter (where contacts.is_recent) = 0 and count(restricted.kind) = count(buyers.restricted_kind)
