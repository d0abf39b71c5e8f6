select
    count(*) as visitor_count,
    count(*) filter (where is_linked) as linked_visitor_count,
    count(distinct customer_id) filter (where is_linked) as linked_customer_count,
    cast(count(*) filter (where is_linked) / count(*) as double) as match_rate
from {{ ref('int_endcap__visitors') }}
having count(*) > 0
