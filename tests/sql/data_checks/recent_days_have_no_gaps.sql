{{ config(severity='warn', tags=['data_checks']) }}

select
    coverage.feed,
    count(distinct coverage.day) as gap_days
from {{ ref('endcap__coverage') }} as coverage
cross join {{ endcap.upstream('int_endcap__span') }} as span
where coverage.is_gap and coverage.day >= span.as_of - interval '28' day
group by coverage.feed
having gap_days > {{ endcap.setting('check_max_gap_days') }}
