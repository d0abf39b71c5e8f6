with rates as (
    select
        bands.*,
        bands.buyers / bands.visitors as buying_rate,
        least(bands.visitors, bands.example_count) as n
    from {{ ref('int_endcap__propensity_bands') }} as bands
    inner join {{ ref('endcap__propensity_model') }} as model_in_use on bands.model = model_in_use.model
    where model_in_use.is_calibrated
),

wilson as (
    select
        *,
        (buying_rate * n + 1.96 ^ 2 / 2) / (n + 1.96 ^ 2) as centre,
        1.96 * sqrt(buying_rate * (1 - buying_rate) * n + 1.96 ^ 2 / 4) / (n + 1.96 ^ 2) as margin
    from rates
)

select
    top_share,
    visitors,
    buyers,
    expected_buyers,
    expected_buyers / visitors as mean_probability,
    buying_rate,
    least(greatest(centre - margin, 0), buying_rate) as buying_rate_low,
    greatest(least(centre + margin, 1), buying_rate) as buying_rate_high
from wilson
order by top_share
