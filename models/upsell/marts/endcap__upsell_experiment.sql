with totals as (
    select * from {{ ref('int_endcap__upsell_variants') }}
),

lifts as (
    select * from {{ ref('int_endcap__upsell_lifts') }}
)

select
    totals.variant,
    lifts.is_control,
    totals.impression_count,
    totals.unit_count,
    totals.converted_count,
    totals.revenue_per_unit,
    {% for name in [
        'conversion_rate', 'conversion_difference', 'conversion_lift', 'revenue_difference', 'revenue_lift'
    ] %}
        lifts.{{ name }},
        lifts.{{ name }}_low,
        lifts.{{ name }}_high,
    {% endfor %}
    lifts.p_value,
    lifts.adjusted_p_value,
    totals.unit_count / sum(totals.unit_count) over () as actual_share,
    lifts.planned_share,
    lifts.split_p_value,
    lifts.split_p_value >= 0.001 as is_split_as_planned
from totals
inner join lifts on totals.variant = lifts.variant
order by lifts.is_control desc, totals.variant asc
