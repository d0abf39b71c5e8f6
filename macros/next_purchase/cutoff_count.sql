{# The live cut-off, and the three before it. #}
{% macro next_cutoff_count() %}{{ return(4) }}{% endmacro %}
