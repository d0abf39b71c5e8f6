select
    bands.top_share,
    bands.visitors,
    bands.buyers,
    bands.expected_buyers,
    bands.expected_buyers / bands.visitors as mean_probability,
    bands.buyers / bands.visitors as buying_rate,
    bands.buying_rate_low,
    bands.buying_rate_high
from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'bands') }} as bands
inner join {{ ref('endcap__propensity_model') }} as model_in_use on bands.model = model_in_use.model
where model_in_use.is_calibrated
order by bands.top_share
