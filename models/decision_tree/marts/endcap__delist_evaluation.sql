select
    model,
    sets_rank,
    sets_value,
    product_count,
    cut_count,
    stated_value as stated_weekly_value,
    later_value as later_weekly_value,
    later_loss as later_weekly_loss,
    deviance,
    interval_coverage
from {{ endcap.part_of(ref('int_endcap__delist_steps'), 'backtest') }} as backtest
