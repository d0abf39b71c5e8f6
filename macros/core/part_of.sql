{# One of the tables that a Python model has bundled into its result. See endcap.warehouse.bundle. #}
{% macro part_of(bundle, part) -%}
    (select unnest({{ part }}, max_depth := 2) from {{ bundle }})
{%- endmacro %}
