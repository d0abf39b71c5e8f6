select
    model,
    reason is not null as is_in_use,
    log_loss,
    gain,
    gain_standard_error
from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'choice') }} as choice
where log_loss is not null
order by log_loss, model
