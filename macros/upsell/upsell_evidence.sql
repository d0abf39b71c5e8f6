{#
    CTEs that end in `evidence`: the signals that a cart gives to each product, and the cart item that counts most.
    They read `items`: cart_id, cart_size, and the cart's rows of endcap__upsell_products.
    src/endcap/upsell evaluates the same formulas.

    For one cart DuckDB spends as long planning as running, so these macros keep the operators few.
#}
{% macro upsell_evidence(products, is_batch) -%}
    {%- set scorer = endcap.setting('upsell_scorer') -%}
    {%- if scorer == 'expert_rules' -%}
        met_rules as (
            select
                items.cart_id,
                rules.offer_category,
                count(distinct rules.cart_category) as met_count,
                min(items.product_key) as because_key
            from items
            inner join {{ endcap.upsell_table('rules') }} as rules on lower(items.category) = rules.cart_category
            group by items.cart_id, rules.rule_id, rules.offer_category
            having met_count = max(rules.category_count)
            qualify row_number() over (partition by cart_id, offer_category order by met_count desc, because_key) = 1
        ),

        evidence as (
            select met_rules.cart_id, known.product_key, met_rules.because_key, met_rules.met_count as total
            from met_rules
            inner join {{ products }} as known on met_rules.offer_category = lower(known.category)
        )
    {%- else -%}
        {% if scorer == 'blend' %}{{ endcap.upsell_favourites(is_batch) }},{% endif %}

        votes as (
            select cart_id, cart_size, item_key, link.product_key, link.signal, link.weight::double as weight
            from (select cart_id, cart_size, product_key as item_key, unnest(links) as link from items)
            {% if scorer == 'blend' -%}
                union all
                select cart_id, cart_size, item_key, favourite.product_key, 4, share * favourite.weight from favourites
            {%- endif %}
        ),

        evidence as (
            select
                cart_id,
                product_key,
                {{ endcap.upsell_strongest('item_key', 'weight') }} as because_key,
                {% if scorer == 'blend' -%}
                    ln(1 + cart_size) as size_level,
                    {% for signal in endcap.upsell_signals() -%}
                        ln(1 + greatest(sum(case when signal = {{ loop.index }} then weight end), 0)) as {{ signal }}{{ ',' if not loop.last }}
                    {% endfor %}
                {%- else -%}
                    sum(weight) as total
                {%- endif %}
            from votes
            group by cart_id, cart_size, product_key
        )
    {%- endif %}
{%- endmacro %}


{# CTEs that end in `favourites`: the products of each cart's ten most similar shoppers, with the shoppers' shares. #}
{% macro upsell_favourites(is_batch) -%}
    matches as (
        select
            cart_id,
            cart_size,
            shopper_key,
            exp(least(greatest((sum(evidence) - cart_size * dilution) / power(cart_size, 0.25) + ln(dilution) / 2, -600), 600)) as odds,
            {{ endcap.upsell_strongest('product_key', 'evidence') }} as item_key
        from (select cart_id, cart_size, product_key, unnest(tastes, recursive := true) from items)
        group by cart_id, cart_size, shopper_key, dilution
        {{ endcap.upsell_first(10, 'odds desc, shopper_key', is_batch) }}
    ),

    favourites as (
        select cart_id, cart_size, item_key, share, unnest(favourites) as favourite
        from {{ endcap.upsell_table('shoppers') }}
        inner join (
            select *, greatest(odds / sum(odds) over ({{ 'partition by cart_id' if is_batch }}), 1e-9) as share from matches
        ) using (shopper_key)
    )
{%- endmacro %}


{# The key with the largest weight; of equals, the lowest. Comparing structs instead would cost milliseconds. #}
{% macro upsell_strongest(key, weight) -%}
    max_by({{ key }}, {{ weight }} - {{ key }} * 1e-13)
{%- endmacro %}


{# Keeps each cart's first rows. #}
{% macro upsell_first(count, order, is_batch) -%}
    {%- if is_batch -%}
        qualify row_number() over (partition by cart_id order by {{ order }}) <= {{ count }}
    {%- else -%}
        order by {{ order }} limit {{ count }}
    {%- endif -%}
{%- endmacro %}


{# Without its database, so that the stored macro still works when the file is renamed. #}
{% macro upsell_table(name) -%}
    {{ ref('endcap__upsell_' ~ name).include(database=false) }}
{%- endmacro %}
