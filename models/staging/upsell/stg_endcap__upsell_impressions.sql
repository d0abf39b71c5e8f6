{{ config(post_hook="{{ endcap.check_staged('upsell_impressions') }}") }}

with input as (
    {{ endcap.read_input('upsell_impressions') }}
),

checked as (
    select
        *,
        case
            when set_aside_as is not null then set_aside_as
            when unreadable_column is not null then 'unreadable_' || unreadable_column
            when variant is null or unit_id is null then 'missing_id'
            when min(variant) over (partition by unit_id) <> max(variant) over (partition by unit_id)
                then 'unit_in_several_variants'
        end as set_aside_reason,
        count(revenue) over () > 0 as has_revenue
    from input
)

select
    variant,
    unit_id,
    product_id,
    surface,
    unreadable_column,
    unreadable_value,
    set_aside_reason,
    coalesce(converted, false) as converted,
    case when has_revenue then coalesce(revenue, 0) end as revenue
from checked
