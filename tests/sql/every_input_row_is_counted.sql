with staged as (
    {% for name in endcap.input_names() -%}
        select
            '{{ name }}' as input_name,
            count(*) as row_count
        from {{ endcap.upstream('stg_endcap__' ~ name) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

counted as (
    select
        input_name,
        sum(row_count) as row_count
    from {{ ref('endcap__data_quality') }}
    where outcome != 'noted'
    group by input_name
)

select staged.input_name
from staged
left join counted on staged.input_name = counted.input_name
where staged.row_count != coalesce(counted.row_count, 0)
