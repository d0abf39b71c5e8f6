{#
    Marks in endcap__methods the methods that this run built. The model cannot ref their marts to find out:
    building one method would then build them all.
#}
{% macro record_methods(results) %}
    {% set built = {} %}
    {% for result in results if result.status == 'success' and result.node.package_name == 'endcap' %}
        {% do built.update({result.node.name: result.node.relation_name}) %}
    {% endfor %}

    {# After a hand-off or a failed first try, this table is there already. #}
    {% if built and adapter.type() == 'duckdb' %}
        {% set node = graph.nodes['model.endcap.endcap__methods'] %}
        {% if adapter.get_columns_in_relation(api.Relation.create(node.database, node.schema, node.alias)) %}
            {% do built.update(endcap__methods=node.relation_name) %}
        {% endif %}
    {% endif %}

    {% set methods = {
        'browse_effect': (
            'endcap__browse_effects',
            'No brand was bought in a period that follows one with events. Check that products have a brand, or set '
            ~ 'endcap_browse_by; for a short log, shorten endcap_browse_period.',
        ),
        'upsell': ('endcap__upsell_products', 'There is no basket to learn from.'),
        'next_purchase': ('endcap__next_purchases', 'No contactable customer has a product that may be offered.'),
        'decision_tree': (
            'endcap__tree_items',
            'No category has enough items with enough buyers. See endcap__trees, or lower endcap_tree_min_customers.',
        ),
        'propensity': ('endcap__propensity_scores', 'No visitor was active in the last endcap_propensity_history_days.'),
        'outlook': ('endcap__customer_outlook', 'No known customer has a dated purchase.'),
        'campaigns': ('endcap__contacts', 'Nobody who may be contacted is due, slipping, worth a nudge or likely to buy.'),
    } %}
    {% for method, (table, if_empty) in methods.items() if table in built and 'endcap__methods' in built %}
        update {{ built['endcap__methods'] }}
        set
            has_run = exists (select 1 from {{ built[table] }}),
            reason = case when not exists (select 1 from {{ built[table] }}) then coalesce(shortage, '{{ if_empty }}') end
        where method = '{{ method }}' and has_inputs;
    {% endfor %}
{% endmacro %}
