{#
    The baskets that hold each two items of `contents` (distinct rows of basket_key and item_key), smaller key first.
    A row with equal keys counts one item's baskets. A null item pairs with nothing.
    Most pairs of products occur once and are dropped, so counting them in `parts` needs far less memory, and less time.
#}
{% macro count_pairs(contents, parts=1) -%}
    {%- set fewest = endcap.setting('pair_min_baskets') -%}
    with items as (
        select item_key, count(*) as basket_count
        from {{ contents }}
        where item_key is not null
        group by item_key
        having count(*) >= {{ fewest }}
    ),

    frequent as (
        select basket_key, item_key from {{ contents }}
        where item_key in (select item_key from items)
        order by basket_key -- the self-join then stays in the processor's cache
    )

    select item_key as first_key, item_key as second_key, basket_count from items
    {% for part in range(parts) %}
        union all
        select firsts.item_key, seconds.item_key, count(*)
        from frequent as seconds
        inner join frequent as firsts on seconds.basket_key = firsts.basket_key and seconds.item_key > firsts.item_key
        {% if parts > 1 %}where firsts.item_key % {{ parts }} = {{ part }}{% endif %}
        group by firsts.item_key, seconds.item_key
        having count(*) >= {{ fewest }}
    {% endfor %}
{%- endmacro %}

{# The measures of count_pairs' `counts`, in both directions. An item is shown by the `label` of the product with its key. #}
{% macro measure_pairs(counts, label) -%}
    with total as (
        select cast(count(distinct basket_key) as double) as basket_count
        from {{ ref('int_endcap__purchases') }}
        where {{ endcap.is_paired_basket() }}
    ),

    items as (
        select
            counts.first_key as item_key,
            products.{{ label }} as label,
            cast(counts.basket_count as double) as basket_count
        from {{ counts }} as counts
        inner join {{ ref('int_endcap__products') }} as products on counts.first_key = products.product_key
        where counts.first_key = counts.second_key
    )

    select
        case when sides.i = 0 then firsts.label else seconds.label end as label,
        case when sides.i = 0 then seconds.label else firsts.label end as paired_label,
        pairs.basket_count,
        pairs.basket_count / total.basket_count as support,
        pairs.basket_count / case when sides.i = 0 then firsts.basket_count else seconds.basket_count end as confidence,
        pairs.basket_count * total.basket_count / (firsts.basket_count * seconds.basket_count) as lift,
        pairs.basket_count / sqrt(firsts.basket_count * seconds.basket_count) as cosine
    from {{ counts }} as pairs
    inner join items as firsts on pairs.first_key = firsts.item_key
    inner join items as seconds on pairs.second_key = seconds.item_key
    cross join range(2) as sides (i)
    cross join total
    where pairs.first_key <> pairs.second_key
{%- endmacro %}
