-- Who has viewed a brand lately, and has not bought it in that time through any channel.
with contacts as (
    select
        contacts.*,
        contacts.occurred_at >= span.as_of - {{ endcap.setting('browse_nudge_days') }} * interval '1' day as is_recent
    from {{ ref('int_endcap__browse_contacts') }} as contacts
    cross join {{ ref('int_endcap__span') }} as span
    where contacts.brand is not null and contacts.cancelled_at is null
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
group by visitors.customer_id, visitors.profile_key, viewed.brand, viewed.view_count, viewed.last_viewed_at
having count(*) filter (where contacts.is_recent) = 0
