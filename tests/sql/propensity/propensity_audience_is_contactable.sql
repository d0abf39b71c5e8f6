select audience.customer_id
from {{ ref('endcap__propensity_audience') }} as audience
inner join {{ endcap.upstream('int_endcap__customers') }} as customers on audience.customer_id = customers.customer_id
where not customers.is_contactable
