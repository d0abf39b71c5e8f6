select
    product_key,
    weeks_ago,
    cast(count(distinct buyer_key) as int) as buyer_count,
    cast(sum(units) as double) as units,
    cast(sum(sales) as double) as sales,
    max(purchased_at) as last_sold_at
from {{ ref('int_endcap__range_lines') }}
group by product_key, weeks_ago
