select
    model,
    reason is not null as is_in_use,
    log_loss,
    gain,
    gain_standard_error
from {{ ref('int_endcap__propensity_choice') }}
where log_loss is not null
order by log_loss, model
