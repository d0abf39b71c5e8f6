with arms as (
    select
        *,
        bool_or(arm = 'holdout') over (partition by campaign) as has_holdout,
        bool_or(arm != 'holdout') over (partition by campaign) as has_contact,
        bool_or(arm_key in (select known.arm_key from {{ ref('int_endcap__campaign_customers') }} as known))
            over (partition by campaign) as is_matched
    from {{ ref('int_endcap__campaign_arms') }}
),

judged as (
    select
        arms.*,
        effects.measure,
        effects.total,
        effects.effect,
        effects.ci_low as low,
        effects.ci_high as high,
        effects.differed_before,
        effects.is_adjusted,
        case
            when not arms.is_finished
                then 'Unfinished: it ends on ' || cast(arms.ends_at as date) || ', after the data does.'
            when not arms.has_holdout
                then 'No holdout. Those chosen for a campaign differ from the rest, so a comparison would mislead.'
            when not arms.has_contact then 'Everyone was held out.'
            when not arms.is_matched
                then 'None of its customers bought during it or in the year before. Check its ids against the sales.'
            when arms.arm != 'holdout' and effects.ci_low is null
                then 'Too few customers, or too few purchases, for an interval.'
        end as lack,
        if(lack is null, 1, null) as is_known
    from arms
    inner join {{ ref('int_endcap__campaign_effects') }} as effects on arms.arm_key = effects.arm_key
)

select
    campaign,
    arm,
    measure,
    customer_count,
    round(total, 4) as total,
    round(total / customer_count, 9) as per_customer,
    round(is_known * effect, 9) as effect,
    round(is_known * low, 9) as ci_low,
    round(is_known * high, 9) as ci_high,
    round(is_known * effect * customer_count, 4) as total_effect,
    round(is_known * low * customer_count, 4) as total_ci_low,
    round(is_known * high * customer_count, 4) as total_ci_high,
    case
        when lack is not null or arm = 'holdout' or differed_before then null
        when low > 0 then 'gain'
        when high < 0 then 'loss'
        else 'unclear'
    end as verdict,
    coalesce(lack, case
        when differed_before
            then 'The arms already differed before the campaign, so they may not have been drawn at random.'
    end) as reason,
    is_finished,
    differed_before,
    is_adjusted,
    sent_at,
    ends_at
from judged
order by sent_at, campaign, arm, measure
