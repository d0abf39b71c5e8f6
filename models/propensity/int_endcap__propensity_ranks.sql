{% set cost = endcap.setting('propensity_missed_buyer_cost') %}

with ranked as (
    select
        predictions.customer_id,
        predictions.probability,
        coalesce(customers.is_contactable, true) as is_contactable,
        row_number() over best_first as rank,
        cast(ntile(10) over best_first as integer) as decile,
        count(*) over () as scored_count
    from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'predictions') }} as predictions
    left join {{ ref('int_endcap__customers') }} as customers on predictions.customer_id = customers.customer_id
    window best_first as (
        order by predictions.score desc, md5(predictions.customer_id) asc, predictions.customer_id asc
    )
)

-- No one cost suits both a shop where 1% of visitors buy and one where half do, so the default's audience is bounded.
select
    *,
    case
        when probability is null then decile = 1
        when {{ cost is not none }} then probability > 1 / (1 + {{ cost or 0 }})
        else rank <= ceil(scored_count / 100) or (probability > 1 / 21 and rank <= scored_count / 5)
    end as is_selected
from ranked
