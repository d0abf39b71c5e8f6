with catalogue as (
    select * from {{ ref('stg_endcap__products') }}
    where set_aside_reason is null
),

descriptions as (
    select distinct
        product_id,
        retailer,
        {{ endcap.folded('coalesce(product_name, category)') }} as description
    from {{ ref('stg_endcap__products') }}
    where retailer is not null and coalesce(product_name, category) is not null
),

shared as (
    select
        *,
        count(*) over (partition by product_id, description) as retailer_count
    from descriptions
),

-- An id on whose description its retailers do not agree may be two products, which no method must take for one.
clashes as (
    select product_id
    from shared
    group by product_id
    having max(retailer_count) < count(distinct retailer)
),

sold as (
    select distinct product_id from {{ ref('stg_endcap__transactions') }}
    where set_aside_reason is null
),

known as (
    select
        catalogue.product_name,
        catalogue.category,
        catalogue.subcategory,
        catalogue.brand,
        catalogue.supplier,
        catalogue.unit_cost,
        catalogue.launched_at,
        catalogue.is_available,
        catalogue.restricted_kind as given_kind,
        catalogue.is_merchandise,
        coalesce(catalogue.product_id, sold.product_id) as product_id
    from catalogue
    full join sold on catalogue.product_id = sold.product_id
)

select
    cast(row_number() over (order by product_id) as int) as product_key,
    product_id,
    coalesce(product_name, product_id) as product_name,
    category,
    subcategory,
    brand,
    supplier,
    unit_cost,
    launched_at,
    is_available,
    given_kind
from known
where
    coalesce(is_merchandise, not {{ endcap.is_listed('non_merchandise') }})
    and (
        select
            count(*) = 0 or {{ endcap.refuse(
                "'the product_id ' || min(clashes.product_id) || ' is described differently at two retailers. If they are "
                ~ "two products, map product_id to both columns, retailer and id, in every input that has it. If ids are "
                ~ "shared, as barcodes are, map products.retailer to nothing.'"
            ) }}
        from clashes
    )
