{# Passes save DuckDB memory; Spark partitions the work itself. #}
with contents as (
    select
        basket_key,
        product_key as item_key
    from {{ ref('int_endcap__purchases') }}
    where {{ endcap.is_paired_basket() }}
),

counts as (
    {{ endcap.count_pairs('contents', parts=endcap.on_engine(8, 1)) }}
)

select * from counts
