{{ config(severity='warn', tags=['data_checks']) }}

select
    input_name,
    sum(row_count) filter (where check_name like 'missing%' or check_name like 'unreadable%') / sum(row_count)
        as faulty_share
from {{ ref('endcap__data_quality') }}
where outcome != 'noted'
group by input_name
having faulty_share > {{ endcap.setting('check_max_faulty_share') }}
