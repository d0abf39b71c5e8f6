{% set shown = 3 %}

with lists as (
    select
        retailer,
        customer_id,
        list(product_id order by rank) as product_ids,
        list(product_name order by rank) as product_names
    from {{ ref('endcap__next_purchases') }}
    where
        rank <= {{ shown }} and list_name = 'next_basket'
        and customer_id in (
            select outlook.customer_id from {{ ref('endcap__customer_outlook') }} as outlook
            where outlook.status = 'slipping'
            union all
            select audience.customer_id from {{ ref('endcap__propensity_audience') }} as audience
        )
    group by retailer, customer_id
),

reasons as (
    select
        customer_id,
        'due' as list_name,
        retailer,
        cast(sum(cast(probability as decimal(18, 6))) as double) as score,
        'Due for ' || min_by(product_name, rank) || if(count(*) > 1, ' and ' || (count(*) - 1) || ' more', '')
            as reason,
        null as brand,
        list(product_id order by rank) as product_ids,
        list(product_name order by rank) as product_names
    from {{ ref('endcap__repurchase_due') }}
    where status = 'due'
    group by retailer, customer_id

    union all

    select
        outlook.customer_id,
        'slipping' as list_name,
        outlook.retailer,
        coalesce(outlook.spend_at_risk, (1 - outlook.probability) / outlook.usual_gap_days) as score,
        outlook.reason,
        null as brand,
        lists.product_ids,
        lists.product_names
    from {{ ref('endcap__customer_outlook') }} as outlook
    left join lists on outlook.retailer = lists.retailer and outlook.customer_id = lists.customer_id
    where outlook.status = 'slipping' and outlook.is_contactable

    union all

    select
        customer_id,
        'nudge' as list_name,
        null as retailer,
        round(ln(coalesce(odds_ratio, 10)) * view_count, 6) as score,
        'Looked at ' || brand || ' lately, and has not bought it' as reason,
        brand,
        null as product_ids,
        null as product_names
    from {{ ref('endcap__browse_nudges') }}

    union all

    select
        audience.customer_id,
        'likely' as list_name,
        lists.retailer,
        round(coalesce(audience.probability, 1 / audience.rank), 9) as score,
        concat('Likely to buy', ': ' || audience.reason_1) as reason,
        null as brand,
        lists.product_ids,
        lists.product_names
    from {{ ref('endcap__propensity_audience') }} as audience
    left join lists on audience.customer_id = lists.customer_id
),

strongest as (
    select * from reasons
    qualify
        row_number() over (
            partition by customer_id, list_name order by score desc nulls last, retailer asc, brand asc
        ) = 1
)

select
    strongest.customer_id,
    strongest.list_name,
    cast(row_number() over (
        partition by strongest.list_name order by strongest.score desc nulls last, md5(strongest.customer_id) asc
    ) as int) as rank,
    -- A running campaign's contact arm must be drawn again, or none of them would be held out.
    {{ endcap.arm("concat(running.seed, strongest.customer_id)") }} as arm,
    strongest.reason,
    strongest.score,
    strongest.retailer,
    strongest.brand,
    strongest.product_ids,
    strongest.product_names
from strongest
left join {{ ref('int_endcap__campaign_running') }} as running on strongest.customer_id = running.customer_id
where running.is_held_out is not true
order by strongest.list_name, rank
