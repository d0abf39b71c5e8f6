{{ config(severity='warn', tags=['data_checks']) }}

select match_rate
from {{ ref('endcap__identity_match') }}
where
    match_rate < {{ endcap.setting('check_min_match_rate') }}
    and exists (
        select 1 from {{ endcap.upstream('int_endcap__baskets') }} as baskets
        where baskets.customer_id is not null
    )
