{# Shopify's orders CSV. An order's own fields are on its first line alone, and a product may have no SKU. #}

{% macro shopify_transactions(export) %}
    select
        name as basket_id,
        {{ endcap.shopify_product_id() }} as product_id,
        max(email) over whole_order as customer_id,
        coalesce(created_at, max(created_at) over whole_order) as purchased_at,
        lineitem_quantity as quantity,
        lineitem_price as unit_price,
        max(location) over whole_order as store_id,
        case when lower(max(source) over whole_order) = 'pos' then 'store' else 'online' end as channel,
        bool_or(cancelled_at is not null or lower(financial_status) in ('refunded', 'voided')) over whole_order
            as is_cancelled
    from {{ export }}
    window whole_order as (partition by name)
{% endmacro %}


{% macro shopify_products(export) %}
    select distinct
        {{ endcap.shopify_product_id() }} as product_id,
        lineitem_name as product_name,
        vendor as brand
    from {{ export }}
    where lineitem_name is not null
{% endmacro %}


{% macro shopify_customers(export) %}
    select
        lower(email) as customer_id,
        coalesce(bool_and(lower(accepts_marketing) in ('yes', 'true')), false) as is_contactable
    from {{ export }}
    where email is not null
    group by all
{% endmacro %}


{% macro shopify_product_id() -%}
    coalesce(lineitem_sku, min(lineitem_sku) over (partition by lineitem_name), lineitem_name)
{%- endmacro %}
