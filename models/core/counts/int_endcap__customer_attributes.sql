{{ config(materialized='view') }}

select
    attributes.customer_id,
    attributes.attribute,
    attributes.value
from {{ ref('stg_endcap__customer_attributes') }} as attributes
inner join {{ ref('int_endcap__customers') }} as customers on attributes.customer_id = customers.customer_id
