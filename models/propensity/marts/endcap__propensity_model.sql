{% set cost = endcap.setting('propensity_missed_buyer_cost') %}

with choice as (
    select * from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'choice') }} as choice
    where reason is not null
),

windows as (
    select * from {{ ref('int_endcap__propensity_windows') }}
    where design = 'in_use'
),

examples as (
    select * from {{ ref('int_endcap__propensity_examples') }}
),

-- The most days of history that any training window had.
longest as (
    select date_diff('day', min(span.first_occurred_at), max(windows.cutoff_at)) as history_days
    from windows
    cross join {{ ref('int_endcap__span') }} as span
    where windows.role = 'training'
),

audience as (
    select
        count(*) filter (where is_selected and is_contactable) as audience_count,
        {{ endcap.propensity_total('if(is_selected and is_contactable, probability, null)') }} as expected_buyers,
        -- The cost whose threshold gives that audience.
        if(
            bool_and(is_selected = (probability > 1 / 21)),
            20,
            round(1 / min(probability) filter (where is_selected) - 1, 4)
        ) as implied_cost
    from {{ ref('int_endcap__propensity_ranks') }}
),

counts as (
    select
        count(*) filter (where windows.role = 'live') as scored_count,
        count(distinct windows.window_key) filter (where windows.role = 'training') as training_window_count,
        count(*) filter (where windows.role = 'training') as training_row_count,
        count(distinct examples.history_key) filter (where windows.role = 'training' and examples.bought)
            as training_buyer_count
    from examples
    inner join windows on examples.window_key = windows.window_key
)

select
    choice.model,
    choice.model != 'activity_rule' as is_calibrated,
    choice.reason,
    case
        when is_calibrated and longest.history_days < windows.history_days
            then
                'The log is so short that training saw less history than scoring does, so the probabilities are rough.'
                || ' Shorten endcap_propensity_history_days and endcap_propensity_horizon_days.'
    end as caution,
    windows.cutoff_at,
    windows.history_days,
    windows.horizon_starts_at,
    windows.horizon_ends_at,
    cast({{ 'coalesce(audience.implied_cost, 20)' if cost is none else cost }} as double) as missed_buyer_cost,
    case when is_calibrated then 1 / (1 + missed_buyer_cost) end as threshold,
    counts.scored_count,
    counts.training_window_count,
    counts.training_row_count,
    counts.training_buyer_count,
    audience.audience_count,
    audience.expected_buyers
from choice
cross join counts
cross join audience
cross join longest
inner join windows on windows.role = 'live'
