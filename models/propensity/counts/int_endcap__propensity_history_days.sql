{{ config(materialized='view') }}

-- The days of each window's history, so that activity finds its windows by an equality and not a range.
select
    windows.window_key,
    windows.history_days,
    windows.days_back as cutoff_days_back,
    cast(windows.days_back + days.i as integer) as days_back
from {{ ref('int_endcap__propensity_windows') }} as windows
inner join range(1, 366) as days (i) on windows.history_days >= days.i
where windows.role != 'skipped' and windows.design != 'outlook'
