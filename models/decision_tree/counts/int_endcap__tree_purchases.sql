{{ config(materialized='ephemeral') }}

{% set stores = endcap.setting('tree_stores') %}
{% set segments = endcap.setting('tree_segments') %}

-- depends_on: {{ ref('int_endcap__baskets') }}

with purchases as (
    select
        basket_key,
        product_key,
        customer_key,
        quantity
    from {{ ref('int_endcap__purchases') }}
    where customer_key is not null
    {% if stores %}
        and basket_key in (
            select baskets.basket_key from {{ ref('int_endcap__baskets') }} as baskets
            where {{ endcap.is_tree_store('baskets') }}
        )
    {% endif %}
)

select
    *,
    'all' as segment
from purchases

{# The ref is conditional so that plain trees need not wait for the customers to be staged and scored. #}
{% if var('endcap_tree_segments', none) %}
    union all

    select
        purchases.*,
        {% if endcap.setting('tree_pool_segments') %}
            {{ endcap.quote_text(segments | join(' + ')) }} as segment
        {% else %}
            segments.segment
        {% endif %}
    from purchases
    inner join {{ ref('int_endcap__segments') }} as segments on purchases.customer_key = segments.customer_key
    where
        segments.segment <> 'all'
        and {{ 'true' if '*' in segments else endcap.is_in('segments.segment', segments) }}
{% endif %}
