{# One of the tables that a Python model has bundled into its result. See endcap.warehouse.bundle. #}
{% macro part_of(bundle, part) -%}
    (select unnest({{ part }}) from {{ bundle }} where {{ part }} is not null)
{%- endmacro %}
