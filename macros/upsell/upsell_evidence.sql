{#
    Scoring a cart takes three steps: `upsell_evidence`, a list of candidates, and `upsell_offers`. The stored macro and
    `upsell_batch`, which scores open carts and the evaluation's, differ only in how they list the candidates.

    `fit` has the scorer's name, the blend's `utility` as SQL, and the tables: products, shoppers, stores and rules.
    For one cart DuckDB spends as long planning as running, so the steps keep the operators few.
#}

{#
    CTEs that end in `evidence`: the signals that a cart gives to each product, and the cart item that counts most.
    They read `items`: cart_id, cart_size, and the cart's rows of fit.products.
#}
{% macro upsell_evidence(fit, is_batch, complements_only=false) -%}
    {%- if fit.scorer == 'expert_rules' -%}
        met_rules as (
            select items.cart_id, rules.offer_category, count(distinct rules.cart_category) as met_count, min(items.product_key) as because_key
            from items
            inner join {{ fit.rules }} as rules on lower(items.category) = rules.cart_category
            group by items.cart_id, rules.rule_id, rules.offer_category
            having met_count = max(rules.category_count)
            qualify row_number() over (partition by cart_id, offer_category order by met_count desc, because_key) = 1
        ),

        evidence as (
            select met_rules.cart_id, known.product_key, met_rules.because_key, met_rules.met_count as total
            from met_rules
            inner join {{ fit.products }} as known on met_rules.offer_category = lower(known.category)
        )
    {%- elif fit.scorer == 'blend' -%}
        -- The ten shoppers whose tastes best explain the cart, tempered since its products are far from independent.
        matches as (
            select
                cart_id, cart_size, shopper_key,
                exp(least(greatest((sum(evidence) - cart_size * dilution) / power(cart_size, 0.25) + ln(dilution) / 2, -600), 600)) as odds,
                {{ endcap.upsell_strongest('product_key', 'evidence') }} as item_key
            from (select cart_id, cart_size, product_key, unnest(tastes, recursive := true) from items)
            group by cart_id, cart_size, shopper_key, dilution
            {{ endcap.upsell_first(10, 'odds desc, shopper_key', is_batch) }}
        ),

        favourites as (
            select cart_id, cart_size, item_key, share, unnest(favourites) as favourite
            from {{ fit.shoppers }}
            inner join (select *, odds / sum(odds) over ({{ 'partition by cart_id' if is_batch }}) as share from matches qualify share >= 0.03)
                using (shopper_key)
        ),

        votes as (
            select cart_id, cart_size, item_key, link.product_key, link.signal, link.weight::double as weight
            from (select cart_id, cart_size, product_key as item_key, unnest(links) as link from items)
            union all
            select cart_id, cart_size, item_key, favourite.product_key, 4, share * favourite.weight from favourites
        ),

        evidence as (
            select
                cart_id,
                product_key,
                {{ endcap.upsell_strongest('item_key', 'weight') }} as because_key,
                ln(1 + cart_size) as size_level,
                ln(1 + greatest(sum(case when signal = 1 then weight end), 0)) as together,
                ln(1 + greatest(sum(case when signal = 2 then weight end), 0)) as regression,
                ln(1 + greatest(sum(case when signal = 3 then weight end), 0)) as alike,
                ln(1 + greatest(sum(case when signal = 4 then weight end), 0)) as shoppers
            from votes
            {% if complements_only -%}
                semi join (select cart_id, unnest(complements) as product_key from items) using (cart_id, product_key)
            {% endif -%}
            group by cart_id, cart_size, product_key
        )
    {%- else -%}
        evidence as (
            select cart_id, link.product_key, {{ endcap.upsell_strongest('item_key', 'link.weight') }} as because_key, sum(link.weight::double) as total
            from (select cart_id, product_key as item_key, unnest(links) as link from items)
            group by cart_id, link.product_key
        )
    {%- endif %}
{%- endmacro %}

{# The key with the largest weight; of equals, the lowest. Comparing structs instead would cost milliseconds. #}
{% macro upsell_strongest(key, weight) -%}
    max_by({{ key }}, {{ weight }} - {{ key }} * 1e-13)
{%- endmacro %}

{# Keeps each cart's first rows. #}
{% macro upsell_first(count, order, is_batch) -%}
    {{ 'qualify row_number() over (partition by cart_id order by ' ~ order ~ ') <= ' ~ count if is_batch else 'order by ' ~ order ~ ' limit ' ~ count }}
{%- endmacro %}
