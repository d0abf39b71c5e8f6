{#
    CTEs that end in `offers`: each cart's best k. The options are SQL. They read `items` and `candidates`: cart_id,
    fill_rank, and the columns of fit.products and of `evidence`, which are null for a mere best seller.

    fit.utility is the blend's fitted formula over those columns, as in `together * (0.9 + 0.1 * alike + ...) + ...`.
#}
{% macro upsell_offers(fit, k, max_per_category, by_revenue, complements_only, is_batch) -%}
    {%- set each_cart = 'partition by cart_id' if is_batch -%}
    rated as (
        select
            candidates.cart_id, product_id, product_name, category, typical_amount, fill_rank, because_key,
            {% if fit.scorer == 'blend' -%}
                case when greatest(together, regression, alike, shoppers) > 0 then exp(least(base_utility + {{ fit.utility }}, 600)) else 0 end
            {%- else -%}
                coalesce({{ 'recent_share' if fit.scorer == 'best_sellers' else 'total' }}, 0)
            {%- endif %} as rating
        from candidates
        left join (
            select {{ 'cart_id,' if is_batch }} list(restricted_kind) as kinds, list(need_key) as needs, flatten(list(complements)) as complements
            from items {{ 'group by cart_id' if is_batch }}
        ) as held on {{ 'candidates.cart_id = held.cart_id' if is_batch else 'true' }}
        where
            (restricted_kind is null or list_contains(held.kinds, restricted_kind))
            and (not {{ complements_only }} or (list_contains(held.complements, product_key) and not list_contains(held.needs, need_key)))
    ),

    -- The blend's odds become chances. Single precision hides the sums' last bits, which depend on the rows' order.
    scored as (
        select
            *,
            cast(rating {% if fit.scorer == 'blend' %}/ greatest(sum(rating) over ({{ each_cart }}), 1e-300){% endif %} as float) as score
        from rated
    ),

    capped as (
        select *
        from (select *, case when {{ by_revenue }} then coalesce(score * typical_amount, 0) else score end as merit from scored)
        qualify
            {{ max_per_category }} is null
            or category is null
            or row_number() over (partition by cart_id, category order by merit desc, fill_rank) <= {{ max_per_category }}
    ),

    offers as (
        select
            {{ 'best.cart_id,' if is_batch }}
            best.product_id,
            best.score::double as score,
            row_number() over ({{ 'partition by best.cart_id' if is_batch }} order by merit desc, fill_rank)::int as rank,
            best.product_name,
            best.category,
            best.score * best.typical_amount as expected_revenue,
            items.product_id as because_product_id,
            items.product_name as because_product_name
        from (select * from capped {{ endcap.upsell_first(k, 'merit desc, fill_rank', is_batch) }}) as best
        left join items
            on {{ 'best.cart_id = items.cart_id and' if is_batch }} case when best.score > 0 then best.because_key end = items.product_key
    )
{%- endmacro %}
