with visitors as (
    select distinct visitor_id from {{ ref('stg_endcap__events') }}
    where set_aside_reason is null
),

identities as (
    select * from {{ ref('stg_endcap__identities') }}
    where set_aside_reason is null
),

baskets as (
    select * from {{ ref('int_endcap__baskets') }}
),

shared_cards as (
    select distinct shared_card_id from baskets
    where shared_card_id is not null
),

customer_ids as (
    select customer_id from baskets
    union all
    select customer_id from {{ ref('int_endcap__customers') }}
    union all
    select customer_id from identities
),

known as (
    select distinct customer_ids.customer_id
    from customer_ids
    inner join visitors on customer_ids.customer_id = visitors.visitor_id
),

-- Without identities, equal ids are the same person.
claimed as (
    select
        visitors.visitor_id,
        known.customer_id is not null as is_a_customer_id,
        case
            when exists (select given.visitor_id from identities as given) then identities.customer_id
            else known.customer_id
        end as linked_id
    from visitors
    left join identities on visitors.visitor_id = identities.visitor_id
    left join known on visitors.visitor_id = known.customer_id
),

linked as (
    select
        claimed.*,
        claimed.linked_id is not null and shared_cards.shared_card_id is null as is_linked
    from claimed
    left join shared_cards on claimed.linked_id = shared_cards.shared_card_id
),

named as (
    select
        visitor_id,
        is_linked,
        case
            when is_linked then linked_id
            -- An unlinked visitor must not merge with a customer who happens to have the same id.
            when is_a_customer_id then 'visitor:' || visitor_id
            else visitor_id
        end as customer_id
    from linked
)

select
    *,
    cast(dense_rank() over (order by customer_id) as int) as visitor_key
from named
