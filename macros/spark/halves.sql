{# Which models are in the counting half, and which of them the other half needs. All is read from dbt's graph. #}

{% macro own_nodes(types) %}
    {{ return(graph.nodes.values() | selectattr('package_name', 'eq', 'endcap') | selectattr('resource_type', 'in', types) | map(attribute='unique_id') | list) }}
{% endmacro %}

{% macro selected_models() %}
    {{ return(endcap.own_nodes(['model']) | select('in', selected_resources) | list) }}
{% endmacro %}

{% macro counting_models() %}
    {% set counting = [] %}
    {% for id in endcap.own_nodes(['model']) if 'counts' in graph.nodes[id].tags %}
        {% do counting.append(id) %}
    {% endfor %}
    {{ return(counting) }}
{% endmacro %}

{# The stored counts that `models` read, directly or through an ephemeral model, and are not counts themselves. #}
{% macro counts_read_by(models) %}
    {% set counting, read = endcap.counting_models(), [] %}
    {% for id in models if id not in counting %}
        {% do read.extend(endcap.stored_parents(id) | select('in', counting)) %}
    {% endfor %}
    {{ return(read | unique | list) }}
{% endmacro %}

{% macro stored_parents(id) %}
    {% set parents = [] %}
    {% for parent in graph.nodes[id].depends_on.nodes if parent in graph.nodes %}
        {% do parents.extend(endcap.stored_parents(parent) if graph.nodes[parent].config.materialized == 'ephemeral' else [parent]) %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}

{# The counts that cross to DuckDB for the sake of `models`: those that they read, and the marts. #}
{% macro handed_counts(models) %}
    {% set read, handed = endcap.counts_read_by(models), [] %}
    {% for id in endcap.counting_models() if id in read or graph.nodes[id].name.startswith('endcap__') %}
        {% do handed.append(graph.nodes[id]) %}
    {% endfor %}
    {{ return(handed) }}
{% endmacro %}

{# Every model in the graph, a consumer's own among them. #}
{% macro all_models() %}
    {{ return(graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | map(attribute='unique_id') | list) }}
{% endmacro %}
