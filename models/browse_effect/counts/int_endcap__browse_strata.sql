-- Every table that is pooled. For the headline, the whole population's table splits into the finest ones.
-- Those with no browser add nothing to an estimate, so they stay together as one remainder.
with tables as (
    select * from {{ ref('int_endcap__browse_tables') }}
),

labels as (
    select distinct
        profile_key,
        concat(
            {% for attribute in endcap.browse_attributes() -%}
                coalesce(value_{{ loop.index0 }}, {{ endcap.quote_text('no ' ~ attribute) }}), ', ',
            {% endfor -%}
            ''
        ) as label
    from {{ ref('int_endcap__browse_visitors') }}
),

finest as (
    select
        cells.brand,
        cells.period_key,
        concat(
            labels.label,
            'activity ',
            cells.activity_band,
            if(cells.has_ordered, ' with an order', ''),
            if(cells.history % 10 = 0, ', never bought', concat(
                ', bought on ', cast(power(2, cells.history % 10 - 1) as int), '+ days, last ',
                cast(floor(cells.history / 10) % 10 * {{ endcap.browse_recency_days() }} as int), '+ days ago'
            )),
            if(cells.history % 200 >= 100, ', lately elsewhere', ''),
            if(cells.history >= 200, ', now elsewhere', '')
        ) as stratum,
        sum(cells.browsed_bought) as browsed_bought,
        sum(cells.browsed_only) as browsed_only,
        sum(cells.bought_only) as bought_only,
        sum(cells.neither) as neither
    from {{ ref('int_endcap__browse_cells') }} as cells
    inner join labels on cells.profile_key = labels.profile_key
    where cells.browsed_bought + cells.browsed_only > 0
    group by all
),

remainders as (
    select
        tables.brand,
        tables.period_key,
        'strata with no browser' as stratum,
        max(tables.browsed_bought) - coalesce(sum(finest.browsed_bought), 0) as browsed_bought,
        max(tables.browsed_only) - coalesce(sum(finest.browsed_only), 0) as browsed_only,
        max(tables.bought_only) - coalesce(sum(finest.bought_only), 0) as bought_only,
        max(tables.neither) - coalesce(sum(finest.neither), 0) as neither
    from tables
    left join finest on tables.brand = finest.brand and tables.period_key = finest.period_key
    where tables.stratified_by = 'adjusted'
    group by tables.brand, tables.period_key
),

strata as (
    select
        stratified_by,
        brand,
        period_key,
        stratum,
        browsed_bought,
        browsed_only,
        bought_only,
        neither
    from tables
    where stratified_by != 'adjusted'
    union all
    select
        'adjusted' as stratified_by,
        *
    from finest
    union all
    select
        'adjusted' as stratified_by,
        *
    from remainders
    where bought_only + neither > 0
)

select
    strata.brand,
    periods.period_start,
    strata.stratified_by,
    strata.stratum,
    cast(strata.browsed_bought as bigint) as browsed_bought,
    cast(strata.browsed_only as bigint) as browsed_only,
    cast(strata.bought_only as bigint) as bought_only,
    cast(strata.neither as bigint) as neither
from strata
inner join {{ ref('int_endcap__browse_periods') }} as periods on strata.period_key = periods.period_key
