{{ config(materialized='view') }}

-- What became of every input row. A null reason means that the row is used.

with transactions as (
    select
        'transactions' as input_name,
        coalesce(staged.set_aside_reason, case
            when products.product_id is null then 'non_merchandise'
            when staged.quantity < 0 then 'return'
        end) as reason
    from {{ ref('stg_endcap__transactions') }} as staged
    left join {{ ref('int_endcap__products') }} as products on staged.product_id = products.product_id
),

events as (
    select
        'events' as input_name,
        coalesce(staged.set_aside_reason, case
            when {{ endcap.is_non_merchandise_event('staged', 'catalogue') }} then 'non_merchandise'
        end) as reason
    from {{ ref('stg_endcap__events') }} as staged
    left join {{ ref('stg_endcap__products') }} as catalogue
        on staged.product_id = catalogue.product_id and catalogue.set_aside_reason is null
),

products as (
    select
        'products' as input_name,
        coalesce(set_aside_reason, case when not is_merchandise then 'non_merchandise' end) as reason
    from {{ ref('stg_endcap__products') }}
)

select * from transactions
union all
select * from events
union all
select * from products
{% for name in endcap.inputs_of(endcap.setting_rules()) if name not in ['transactions', 'events', 'products'] %}
    union all
    select
        '{{ name }}' as input_name,
        set_aside_reason as reason
    from {{ ref('stg_endcap__' ~ name) }}
{% endfor %}
