{#
    For each cutoff_at of `cutoffs`, the purchases before it, less the returns known by then.
    Undated lines are before every cut-off. With no `cutoffs`, every purchase less every return.
#}
{% macro purchases_before(cutoffs=none) -%}
    with kept as (
        select
            {% if cutoffs %}moments.cutoff_at,{% endif %}
            cancellations.basket_key,
            cancellations.product_key,
            min(cancellations.kept_quantity) as quantity
        from {{ ref('int_endcap__cancellations') }} as cancellations
        {% if cutoffs -%}
            inner join {{ cutoffs }} as moments on coalesce(cancellations.returned_at < moments.cutoff_at, true)
        {%- endif %}
        group by all
    )

    select
        {% if cutoffs %}moments.cutoff_at,{% endif %}
        movements.basket_key,
        movements.product_key,
        movements.customer_key,
        movements.purchased_at,
        cast(coalesce(kept.quantity, movements.quantity) as double) as quantity,
        cast(movements.amount as double) * coalesce(cast(kept.quantity as double) / movements.quantity, 1) as amount
    from {{ ref('int_endcap__movements') }} as movements
    {% if cutoffs -%}
        inner join {{ cutoffs }} as moments on coalesce(movements.purchased_at < moments.cutoff_at, true)
    {%- endif %}
    left join kept
        on
            movements.basket_key = kept.basket_key
            and movements.product_key = kept.product_key
            {% if cutoffs %}and moments.cutoff_at is not distinct from kept.cutoff_at{% endif %}
    where movements.quantity > 0 and coalesce(kept.quantity > 0, true)
{%- endmacro %}
