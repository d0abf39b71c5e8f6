-- Each trial's ten offers for each test cart, from the same SQL that serves the live ones.
{% set fits, in_use = ref('int_endcap__upsell_fits'), endcap.setting('upsell_scorer') %}
{% set trials = [('blend', 0), ('weighted_sum', 0), ('expert_rules', 0), ('best_sellers', 0), ('complements', 0)] %}
{% do trials.extend([(in_use, 2), (in_use, 8)]) if endcap.setting('score_variants') %}
{% set utility = endcap.upsell_utility() %}

with test_carts as (
    select * from {{ endcap.part_of(fits, 'carts') }} as part
),

-- Keys stand in for ids, as nobody reads these offers.
cart_lines as (
    select
        cart_id,
        unnest(product_keys) as product_id,
        null as store_id
    from test_carts
),

rules as (
    select * from {{ ref('stg_endcap__upsell_rules') }}
    where set_aside_reason is null
),

fitted as not materialized (
    select
        part.*,
        part.product_key as product_id,
        null as product_name,
        null as typical_amount,
        guarded.restricted_kind,
        related.need_key,
        related.complements,
        case when part.scorer = 'expert_rules' then known.category end as category
    from {{ endcap.part_of(fits, 'products') }} as part
    inner join {{ ref('int_endcap__products') }} as known on part.product_key = known.product_key
    inner join {{ endcap.part_of(fits, 'complements') }} as related
        on part.product_key = related.product_key and not related.is_live
    left join {{ endcap.guarded_products() }} as guarded on part.product_key = guarded.product_key
),

shelf_sizes as (
    select
        unnest(if(scorer = '{{ in_use }}' and stale_periods = 0, [scorer, 'complements'], [scorer])) as trial,
        stale_periods,
        count_if(is_offerable) as shelf_size,
        min_by(product_key, best_seller_rank, 10) as best_seller_keys
    from fitted
    where stale_periods is not null and (scorer <> 'expert_rules' or exists (select 1 from rules))
    group by scorer, stale_periods
),

trial_offers as (
    {% for trial, stale_periods in trials %}
        {% set scorer = in_use if trial == 'complements' else trial %}
        {% set of_trial = "where scorer = '" ~ scorer ~ "' and stale_periods = " ~ stale_periods %}
        {% set fit = {
            'scorer': scorer,
            'utility': utility,
            'products': '(from fitted ' ~ of_trial ~ ')',
            'shoppers': '(from ' ~ endcap.part_of(fits, 'shoppers') ~ of_trial ~ ')',
            'stores': '(select null as store_id, 0 as product_key where false)',
            'rules': 'rules',
        } %}
        select
            '{{ trial }}' as scorer,
            {{ stale_periods }} as stale_periods,
            cart_id,
            list(product_id order by rank) as offered_keys
        from ({{ endcap.upsell_batch(fit, 'cart_lines', 10, complements_only=trial == 'complements') }}) as scored
        group by cart_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    shelf_sizes.trial as scorer,
    shelf_sizes.stale_periods,
    shelf_sizes.shelf_size,
    len(list_intersect(trial_offers.offered_keys, shelf_sizes.best_seller_keys)) as best_seller_count,
    test_carts.cart_id,
    test_carts.hidden_key,
    coalesce(trial_offers.offered_keys, []) as offered_keys
from shelf_sizes
cross join test_carts
left join trial_offers
    on
        shelf_sizes.trial = trial_offers.scorer
        and shelf_sizes.stale_periods = trial_offers.stale_periods
        and test_carts.cart_id = trial_offers.cart_id
