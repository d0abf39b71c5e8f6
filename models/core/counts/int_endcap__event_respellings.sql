{% set groups = ['brand', 'category'] %}

with events as (
    select
        brand,
        category,
        count(*) as uses
    from {{ ref('stg_endcap__events') }}
    where set_aside_reason is null and (brand is not null or category is not null)
    group by all
),

written as (
    {% for column in groups %}
        select
            '{{ column }}' as attribute,
            {{ column }} as written,
            false as is_in_catalogue,
            sum(uses) as uses
        from events
        group by {{ column }}

        union all

        select distinct
            '{{ column }}' as attribute,
            {{ column }} as written,
            true as is_in_catalogue,
            0 as uses
        from {{ ref('stg_endcap__products') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

spelled as (
    select
        attribute,
        written,
        first_value(written) over (
            partition by attribute, {{ endcap.folded('written') }}
            order by is_in_catalogue desc, uses desc, written desc
        ) as spelling
    from written
)

select * from spelled
where written <> spelling
