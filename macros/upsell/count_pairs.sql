{% macro is_paired_basket() -%}
    basket_key not in (select baskets.basket_key from {{ ref('int_endcap__baskets') }} as baskets where baskets.is_oversized)
{%- endmacro %}


{#
    Pair measures, in both directions, from `contents`: distinct rows of basket_key and item_key.
    A null item pairs with nothing, but its basket counts. Most pairs of products occur once and are dropped, so
    counting them in `parts` (for integer keys) needs far less memory, and less time.
#}
{% macro count_pairs(contents, parts=1) -%}
    {%- set fewest = endcap.setting('pair_min_baskets') -%}
    with total as (
        select cast(count(distinct basket_key) as double) as basket_count from {{ contents }}
    ),

    items as (
        select item_key, count(*) as basket_count
        from {{ contents }}
        group by item_key
        having count(*) >= {{ fewest }}
    ),

    frequent as (
        select basket_key, item_key from {{ contents }}
        where item_key in (select item_key from items)
        order by basket_key -- the self-join then stays in the processor's cache
    ),

    one_way as (
        {% for part in range(parts) -%}
            select firsts.item_key as first_key, seconds.item_key as second_key, count(*) as basket_count
            from frequent as seconds
            inner join frequent as firsts on seconds.basket_key = firsts.basket_key and seconds.item_key > firsts.item_key
            {% if parts > 1 %}where firsts.item_key % {{ parts }} = {{ part }}{% endif %}
            group by firsts.item_key, seconds.item_key
            having count(*) >= {{ fewest }}
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ),

    both_ways as (
        select
            case when sides.i = 0 then first_key else second_key end as item_key,
            case when sides.i = 0 then second_key else first_key end as paired_item_key,
            basket_count
        from one_way
        cross join range(2) as sides (i)
    )

    select
        both_ways.*,
        both_ways.basket_count / total.basket_count as support,
        both_ways.basket_count / items.basket_count as confidence,
        both_ways.basket_count * total.basket_count / (cast(items.basket_count as double) * paired.basket_count) as lift,
        both_ways.basket_count / sqrt(cast(items.basket_count as double) * paired.basket_count) as cosine
    from both_ways
    inner join items on both_ways.item_key = items.item_key
    inner join items as paired on both_ways.paired_item_key = paired.item_key
    cross join total
{%- endmacro %}
