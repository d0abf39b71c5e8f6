{% set min_shoppers = 10 %}

with shares as (
    select
        *,
        {% for side in ['', 'rest_'] -%}
            -- Half a line keeps the lift finite where the rest never buy the item.
            greatest({{ side }}item_lines, 0.5) / {{ side }}all_lines as {{ side }}share,
            -- The variance of the share's logarithm, clustered by shopper; never less than that of a plain count.
            greatest(
                (
                    {{ side }}item_squares
                    - 2 * {{ side }}share * {{ side }}cross_products
                    + pow({{ side }}share, 2) * {{ side }}all_squares
                ) / pow({{ side }}share * {{ side }}all_lines, 2),
                (1 - {{ side }}share) / ({{ side }}share * {{ side }}all_lines)
            ) as {{ side }}variance,
        {% endfor -%}
        case when product_key is null then 'category' else 'product' end as level
    from {{ ref('int_endcap__region_shares') }}
    where shopper_count >= {{ min_shoppers }} and rest_all_lines > 0
),

lifts as (
    select
        shares.*,
        coalesce(products.product_id, shares.category) as item_id,
        coalesce(products.product_name, shares.category) as item_name,
        shares.share / shares.rest_share as lift,
        exp(1.96 * sqrt(shares.variance + shares.rest_variance)) as margin
    from shares
    left join {{ ref('int_endcap__products') }} as products on shares.product_key = products.product_key
)

select
    retailer,
    region,
    level,
    item_id,
    item_name,
    category,
    cast(row_number() over (
        partition by retailer, region, level order by lift / margin desc, item_id asc
    ) as int) as rank,
    shopper_count,
    share,
    rest_item_lines / rest_all_lines as rest_share,
    lift,
    lift / margin as ci_low,
    lift * margin as ci_high
from lifts
