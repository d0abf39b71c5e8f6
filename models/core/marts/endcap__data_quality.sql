-- What became of every input row. A null reason means that the row is used.
with row_fates as (
    select
        'transactions' as input_name,
        coalesce(staged.set_aside_reason, case
            when products.product_id is null then 'non_merchandise'
            when staged.is_credit then 'refund_or_discount'
            when staged.quantity < 0 then 'return'
        end) as reason
    from {{ ref('stg_endcap__transactions') }} as staged
    left join {{ ref('int_endcap__products') }} as products on staged.product_id = products.product_id

    union all

    select
        'events' as input_name,
        coalesce(staged.set_aside_reason, case
            when {{ endcap.is_non_merchandise_event('staged', 'known') }} then 'non_merchandise'
        end) as reason
    from {{ ref('stg_endcap__events') }} as staged
    left join {{ ref('stg_endcap__products') }} as known
        on staged.product_id = known.product_id and known.set_aside_reason is null

    union all

    select
        'products' as input_name,
        coalesce(set_aside_reason, case when not is_merchandise then 'non_merchandise' end) as reason
    from {{ ref('stg_endcap__products') }}
    {% for name in endcap.input_names() if name not in ['transactions', 'events', 'products'] %}
        union all

        select
            '{{ name }}' as input_name,
            set_aside_reason as reason
        from {{ ref('stg_endcap__' ~ name) }}
    {% endfor %}
),

fates as (
    select
        input_name,
        coalesce(reason, 'used') as check_name,
        case when reason is null then 'used' else 'set_aside' end as outcome,
        count(*) as row_count
    from row_fates
    group by all
),

catalogue as (
    select * from {{ ref('stg_endcap__products') }}
    where set_aside_reason is null
),

-- Notes are about rows that stay in use, in a way that the user should know of.
line_notes as (
    select
        count_if(transactions.purchased_at is null) as undated,
        count_if(transactions.has_placeholder_id) as placeholder_customer_id,
        count_if(catalogue.product_id is null and exists (select given.product_id from catalogue as given))
            as product_not_in_catalogue
    from {{ ref('stg_endcap__transactions') }} as transactions
    inner join {{ ref('int_endcap__products') }} as products on transactions.product_id = products.product_id
    left join catalogue on transactions.product_id = catalogue.product_id
    where transactions.set_aside_reason is null and transactions.quantity > 0
),

basket_notes as (
    select
        sum(line_count) filter (where customer_id is null) as anonymous,
        sum(line_count) filter (where shared_card_id is not null) as shared_till_card,
        sum(line_count) filter (where has_several_customers) as basket_with_several_customers,
        sum(line_count) filter (where not {{ endcap.is_paired_basket() }}) as oversized_basket
    from {{ ref('int_endcap__baskets') }}
),

return_notes as (
    select count_if(kept_quantity = 0) as cancelled_by_return
    from {{ ref('int_endcap__cancellations') }}
),

transaction_notes as (
    select
        line_notes.*,
        basket_notes.*,
        return_notes.*
    from line_notes
    cross join basket_notes
    cross join return_notes
),

notes as (
    select
        'transactions' as input_name,
        check_name,
        row_count
    from transaction_notes
    unpivot (row_count for check_name in (
        undated, placeholder_customer_id, product_not_in_catalogue, anonymous, shared_till_card,
        basket_with_several_customers, oversized_basket, cancelled_by_return
    ))

    union all

    select
        'events' as input_name,
        'unlinked_visitor' as check_name,
        count_if(not is_linked) as row_count
    from {{ ref('int_endcap__events') }}

    {% for name in ['products', 'customers'] %}
        union all

        select
            '{{ name }}' as input_name,
            'unreadable_' || unreadable_column as check_name,
            count(unreadable_column) as row_count
        from {{ ref('stg_endcap__' ~ name) }}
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
