{% set fit = endcap.upsell_served(ref('endcap__upsell_products')) %}
{% set formula = run_query('from ' ~ fit.formula)[0] if endcap.is_building() else ['blend', '0'] %}

with cart_lines as (
    select * from {{ ref('stg_endcap__upsell_carts') }}
    where set_aside_reason is null
),

scored as (
    {{ endcap.upsell_batch(
        dict(fit, scorer=formula[0], utility=formula[1]),
        'cart_lines',
        endcap.setting('upsell_list_length'),
        endcap.setting('upsell_batch_max_per_category'),
        endcap.setting('upsell_batch_by_revenue'),
        endcap.setting('upsell_batch_complements_only')
    ) }}
)

select
    cart_id,
    rank,
    product_id,
    score,
    product_name,
    category,
    expected_revenue,
    because_product_id,
    because_product_name
from scored
order by cart_id, rank
