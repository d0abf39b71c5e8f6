{#
    The purchases in `trips`, which are rows of int_endcap__next_trips, less the returns known at each one's cut-off.
    Lines meet their cut-offs through their basket, so each is looked up once, however many cut-offs there are.
#}
{% macro trip_lines(trips) -%}
    select
        trips.*,
        movements.product_key,
        coalesce(returned.kept_quantity, movements.quantity) as quantity,
        cast(movements.amount as double) / nullif(cast(movements.quantity as double), 0) as price
    from {{ ref('int_endcap__movements') }} as movements
    inner join {{ trips }} as trips on movements.basket_key = trips.basket_key
    left join {{ ref('int_endcap__next_returns') }} as returned
        on
            trips.cutoff_index = returned.cutoff_index
            and movements.basket_key = returned.basket_key
            and movements.product_key = returned.product_key
    where movements.quantity > 0 and coalesce(returned.kept_quantity > 0, true)
{%- endmacro %}
