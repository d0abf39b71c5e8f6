{#
    Marks in endcap__methods the methods that this run built. The model cannot ref their marts to find out:
    building one method would then build all five.
#}
{% macro record_methods(results) %}
    {% set built = {} %}
    {% for result in results if result.status == 'success' and result.node.package_name == 'endcap' %}
        {% do built.update({result.node.name: result.node.relation_name}) %}
    {% endfor %}

    {% set main_tables = {
        'browse_effect': 'endcap__browse_effects',
        'upsell': 'endcap__product_pairs',
        'next_purchase': 'endcap__next_purchases',
        'decision_tree': 'endcap__tree_items',
        'propensity': 'endcap__propensity_scores',
    } %}
    {% for method, table in main_tables.items() if table in built and 'endcap__methods' in built %}
        update {{ built['endcap__methods'] }}
        set
            has_run = exists (select 1 from {{ built[table] }}),
            reason = case
                when not exists (select 1 from {{ built[table] }})
                    then 'The inputs have the right columns but too little data for a result.'
            end
        where method = '{{ method }}' and has_inputs;
    {% endfor %}
{% endmacro %}
