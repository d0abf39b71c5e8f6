{#
    GA4's nested export. Items go by name, as views and purchases often carry different ids for one product.
    An event may list the whole page's items: such a view is of a category, and the item added to a cart is the one
    with a quantity.
#}

{% macro ga4_events(export) %}
    select
        customer_id,
        occurred_at,
        event_type,
        nullif(item.item_name, '(not set)') as product_id,
        nullif(item.item_brand, '(not set)') as brand,
        nullif(item.item_category, '(not set)') as category
    from (
        select
            customer_id,
            occurred_at,
            event_type,
            unnest(case
                when event_type = 'purchase' and len(items) > 0 then items
                when event_type in ('view', 'cart') and len(items) = 1 then items
                when event_type = 'cart' then [list_filter(items, lambda item: item.quantity is not null)[1]]
                else [null]
            end) as item
        from ({{ endcap.ga4_typed_events(export) }})
    )
{% endmacro %}


{% macro ga4_transactions(export) %}
    select
        coalesce(nullif(transaction_id, '(not set)'), customer_id || '/' || event_timestamp) as basket_id,
        nullif(item.item_name, '(not set)') as product_id,
        customer_id,
        occurred_at as purchased_at,
        item.quantity,
        item.price as unit_price,
        'online' as channel
    from (
        select *, unnest(items) as item
        from ({{ endcap.ga4_typed_events(export) }})
        where event_type = 'purchase'
    )
{% endmacro %}


{# A purchase names an item's category, where other events name the page that listed it. #}
{% macro ga4_products(export) %}
    select
        item.item_name as product_id,
        min(nullif(item.item_brand, '(not set)')) as brand,
        min(nullif(item.item_category, '(not set)')) filter (where event_name = 'purchase') as category
    from (select event_name, unnest(items) as item from {{ export }})
    where item.item_name != '(not set)'
    group by all
{% endmacro %}


{# The export sees every visitor's orders, so each is a known customer. Knowing only the buyers would bias comparisons. #}
{% macro ga4_customers(export) %}
    select distinct customer_id from ({{ endcap.ga4_typed_events(export) }})
{% endmacro %}


{# A browser that has signed in counts as that user, unless an identities input says who it is. #}
{% macro ga4_typed_events(export) %}
    select
        event_timestamp,
        items,
        ecommerce.transaction_id,
        to_timestamp(try_cast(event_timestamp as bigint) / 1e6) as occurred_at,
        {% if endcap.written_input('identities') is none -%}
            coalesce(user_id, min(user_id) over (partition by user_pseudo_id), user_pseudo_id)
        {%- else -%}
            user_pseudo_id
        {%- endif %} as customer_id,
        case
            {% for name, meaning in endcap.setting('event_names').items() -%}
                when event_name = {{ endcap.quote_text(name) }} then '{{ meaning }}'
            {% endfor -%}
            when event_name = 'view_item_list' or (event_name = 'view_item' and len(items) > 1) then 'category_view'
            when event_name = 'view_item' then 'view'
            when event_name = 'add_to_cart' then 'cart'
            when event_name in ('begin_checkout', 'add_shipping_info', 'add_payment_info') then 'checkout'
            when event_name = 'purchase' then 'purchase'
            else 'other'
        end as event_type
    from {{ export }}
{% endmacro %}
