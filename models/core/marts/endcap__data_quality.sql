with fates as (
    select
        input_name,
        coalesce(reason, 'used') as check_name,
        case when reason is null then 'used' else 'set_aside' end as outcome,
        count(*) as row_count
    from {{ ref('int_endcap__row_fates') }}
    group by all
),

transactions as (
    select * from {{ ref('stg_endcap__transactions') }}
    where set_aside_reason is null
),

baskets as (
    select * from {{ ref('int_endcap__baskets') }}
),

catalogue as (
    select * from {{ ref('stg_endcap__products') }}
),

-- Rows that stay in use, in a way that the user should know of.
notes (input_name, check_name, row_count) as (
    select 'transactions', 'undated', count(*) from transactions
    where purchased_at is null
    union all
    select 'transactions', 'placeholder_customer_id', count(*) from transactions
    where has_placeholder_id
    union all
    select 'transactions', 'product_not_in_catalogue', count(*) from transactions
    where
        exists (select 1 from catalogue)
        and not exists (select 1 from catalogue where catalogue.product_id = transactions.product_id)
    union all
    select 'transactions', 'anonymous', sum(line_count) from baskets
    where customer_id is null
    union all
    select 'transactions', 'shared_till_card', sum(line_count) from baskets
    where shared_card_id is not null
    union all
    select 'transactions', 'basket_with_several_customers', sum(line_count) from baskets
    where has_several_customers
    union all
    select 'transactions', 'oversized_basket', sum(line_count) from baskets
    where is_oversized
    union all
    select 'transactions', 'cancelled_by_return', count(*) from {{ ref('int_endcap__cancellations') }}
    where kept_quantity = 0
    union all
    select 'events', 'unlinked_visitor', count(*) from {{ ref('int_endcap__events') }}
    where not is_linked
    {% for name in ['products', 'customers'] -%}
        union all
        select '{{ name }}', 'unreadable_' || unreadable_column, count(*) from {{ ref('stg_endcap__' ~ name) }}
        where unreadable_column is not null
        group by unreadable_column
    {% endfor %}
)

select
    input_name,
    check_name,
    outcome,
    row_count
from fates

union all

select
    input_name,
    check_name,
    'noted' as outcome,
    cast(row_count as bigint) as row_count
from notes
where row_count > 0
