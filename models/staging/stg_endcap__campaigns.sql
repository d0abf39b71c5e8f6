{{ config(post_hook="{{ endcap.check_staged('campaigns') }}") }}

with input as {{ endcap.on_engine('not materialized', '') }} (
    select
        campaign,
        customer_id,
        sent_at,
        ends_at,
        unreadable_column,
        unreadable_value,
        set_aside_as,
        if({{ endcap.matches('lower(arm)', '^(hold|held)[ _-]?out$|^control$') }}, 'holdout', arm) as arm
    from ({{ endcap.read_input('campaigns') }}) as given
),

-- A mailing tool has no time of sending for those to whom it sent nothing.
campaigns as (
    select
        campaign,
        min(sent_at) as sent_at,
        max(ends_at) as ends_at
    from input
    group by campaign
),

repeats as (
    select
        campaign,
        customer_id
    from input
    group by campaign, customer_id
    having count(*) > 1
),

dated as {{ endcap.on_engine('not materialized', '') }} (
    select
        input.campaign,
        input.customer_id,
        input.arm,
        input.unreadable_column,
        input.unreadable_value,
        coalesce(input.sent_at, campaigns.sent_at) as sent_at,
        coalesce(input.ends_at, campaigns.ends_at, coalesce(input.sent_at, campaigns.sent_at) + interval '14' day)
            as ends_at,
        repeats.campaign is not null as is_repeated,
        case
            when input.set_aside_as is not null then input.set_aside_as
            when input.unreadable_column is not null then 'unreadable_' || input.unreadable_column
            when input.campaign is null then 'missing_campaign'
            when input.customer_id is null then 'missing_customer_id'
            when input.arm is null then 'missing_arm'
            when campaigns.sent_at is null then 'missing_sent_at'
            when {{ endcap.is_placeholder('input.customer_id') }} then 'placeholder_customer_id'
            when coalesce(input.ends_at, campaigns.ends_at) <= coalesce(input.sent_at, campaigns.sent_at)
                then 'ends_before_it_is_sent'
        end as fault
    from input
    left join campaigns on input.campaign = campaigns.campaign
    left join repeats on input.campaign = repeats.campaign and input.customer_id = repeats.customer_id
)

{% set columns = 'campaign, customer_id, arm, sent_at, ends_at, unreadable_column, unreadable_value' %}
select
    {{ columns }},
    fault as set_aside_reason
from dated
where not is_repeated

union all

-- Windows are slow, so only repeated customers meet one.
select
    {{ columns }},
    case
        when fault is not null then fault
        when
            min(arm) over (partition by campaign, customer_id, fault)
            <> max(arm) over (partition by campaign, customer_id, fault)
            then 'customer_in_several_arms'
        when row_number() over (partition by campaign, customer_id, fault order by sent_at, ends_at) > 1
            then 'repeated_customer'
    end as set_aside_reason
from dated
where is_repeated
