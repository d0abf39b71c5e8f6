{#
    CTEs that end in `offers`: each cart's best k. The arguments are SQL. They read `items` and `candidates`:
    cart_id, fill_rank, and the columns of endcap__upsell_products and of `evidence` (null for a mere best seller).
#}
{% macro upsell_offers(k, max_per_category, by_revenue, is_batch) -%}
    {%- set scorer = endcap.setting('upsell_scorer') -%}
    {%- set order = 'merit desc, fill_rank' -%}

    rated as (
        select
            cart_id, product_id, product_name, category, typical_amount, fill_rank, because_key,
            coalesce({{ {'blend': endcap.upsell_odds(), 'best_sellers': 'recent_share'}.get(scorer, 'total') }}, 0) as rating
        from candidates
    ),

    -- Single precision hides the last bits of the sums, which depend on the order of the rows.
    scored as (
        select
            *,
            cast(
                rating
                {%- if scorer == 'blend' %} / greatest(sum(rating) over ({{ 'partition by cart_id' if is_batch }}), 1e-300){% endif %}
                as float
            ) as score
        from rated
    ),

    capped as (
        select *
        from (select *, case when {{ by_revenue }} then coalesce(score * typical_amount, 0) else score end as merit from scored)
        qualify
            {{ max_per_category }} is null
            or category is null
            or row_number() over (partition by {{ 'cart_id, ' if is_batch }}category order by {{ order }}) <= {{ max_per_category }}
    ),

    offers as (
        select
            {{ 'best.cart_id,' if is_batch }}
            best.product_id,
            best.score::double as score,
            row_number() over ({{ 'partition by best.cart_id' if is_batch }} order by {{ order }})::int as rank,
            best.product_name,
            best.category,
            best.score * best.typical_amount as expected_revenue,
            items.product_id as because_product_id,
            items.product_name as because_product_name
        from (select * from capped {{ endcap.upsell_first(k, order, is_batch) }}) as best
        left join items
            on {{ 'best.cart_id = items.cart_id and' if is_batch }} case when best.score > 0 then best.because_key end = items.product_key
    )
{%- endmacro %}


{% macro upsell_signals() %}
    {{ return(['together', 'regression', 'alike', 'shoppers']) }}
{% endmacro %}


{# The blend's odds for a product that some signal favours, with the weights of endcap__upsell_choices written in. #}
{% macro upsell_odds() -%}
    {%- set signals = endcap.upsell_signals() -%}
    {%- set weights = {} -%}
    {%- set query = 'select term, value::varchar from ' ~ ref('endcap__upsell_choices') ~ " where kind = 'weight'" -%}
    {%- for row in (run_query(query) if endcap.is_building() else []) -%}
        {%- do weights.update({row[0]: row[1] | float}) -%}
    {%- endfor -%}

    {%- set parts = [] -%}
    {%- for signal in signals -%}
        {%- set factors = signals[loop.index0:] + ['size_level', 'sales_level'] -%}
        {%- set numbers = [] -%}
        {%- for factor in factors -%}
            {%- do numbers.append(weights.get(signal ~ ' * ' ~ factor, 0)) -%}
        {%- endfor -%}
        {%- do parts.append(
            'list_dot_product([' ~ factors | join(', ') ~ ", 1], '" ~ (numbers + [weights.get(signal, 0)]) ~ "'::double[]) * " ~ signal
        ) -%}
    {%- endfor -%}
    case when greatest({{ signals | join(', ') }}) > 0 then exp(least(base_utility + {{ parts | join(' + ') }}, 600)) end
{%- endmacro %}
