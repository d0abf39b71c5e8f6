{{ config(materialized='ephemeral') }}

-- Each of the predictions' other columns is a signal's effect on the score.
unpivot (
    select * exclude (score, probability)  -- noqa: AM04
    from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'predictions') }} as predictions
)
on columns(* exclude (customer_id))
into name signal value effect
