with windows as (
    select * from {{ ref('int_endcap__propensity_windows') }}
),

examples as (
    select
        window_key,
        count(*) as example_count,
        {{ endcap.propensity_total('sample_weight') }} as visitors,
        {{ endcap.propensity_total('sample_weight * bought::integer') }} as buyers
    from {{ ref('int_endcap__propensity_examples') }}
    group by window_key

    union all

    select
        window_key,
        count(*) as example_count,
        {{ endcap.propensity_total('weight') }} as visitors,
        {{ endcap.propensity_total("if(role = 'live', null, weight * bought::integer)") }} as buyers
    from {{ ref('int_endcap__outlook_features') }}
    group by window_key
)

select
    windows.design,
    windows.cutoff_at,
    windows.role,
    windows.history_days,
    windows.horizon_starts_at,
    windows.horizon_ends_at,
    windows.logged_share,
    coalesce(examples.example_count, 0) as example_count,
    examples.visitors,
    examples.buyers
from windows
left join examples on windows.window_key = examples.window_key
order by windows.window_key
