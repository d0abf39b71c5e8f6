with bands as (
    select * from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'bands') }} as bands
),

evaluation as (
    select * from {{ ref('endcap__propensity_evaluation') }}
),

running as (
    select
        model,
        top_share,
        round(sum(visitors) over so_far, 6) as visitors,
        round(sum(buyers) over so_far, 6) as buyers
    from bands
    window so_far as (partition by model order by top_share)
)

select
    running.model,
    running.top_share,
    evaluation.is_in_use,
    evaluation.is_baseline,
    running.visitors,
    running.buyers,
    round(running.buyers / evaluation.buyers, 6) as buyer_share,
    running.buyers / running.visitors / (evaluation.buyers / evaluation.visitors) as lift
from running
inner join evaluation on running.model = evaluation.model
order by running.model, running.top_share
