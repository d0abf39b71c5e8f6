-- A till or order export may carry opt-outs too, and one refusal anywhere is enough.
with answers as (
    select
        customer_id,
        segment,
        is_contactable
    from {{ ref('stg_endcap__customers') }}
    where set_aside_reason is null
    {% for name in ['transactions', 'orders'] %}
        union all

        select
            customer_id,
            null as segment,
            false as is_contactable
        from {{ ref('stg_endcap__' ~ name) }}
        where refuses_contact and customer_id is not null
    {% endfor %}
)

select
    customer_id,
    min(segment) as segment,
    bool_and(is_contactable) as is_contactable
from answers
group by customer_id
