-- The people in a campaign that has not ended.
select
    assigned.customer_id,
    bool_or(assigned.arm = 'holdout') as is_held_out,
    concat(min(assigned.campaign), count(*), max(assigned.campaign)) as seed
from {{ ref('stg_endcap__campaigns') }} as assigned
inner join {{ ref('int_endcap__span') }} as span on assigned.ends_at > span.as_of
where assigned.set_aside_reason is null
group by assigned.customer_id
