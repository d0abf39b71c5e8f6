{# endcap_as_of as a local timestamp; null where it is not set. #}
{% macro given_as_of() -%}
    {%- set as_of = endcap.setting('as_of') -%}
    {%- if as_of is none -%}
        cast(null as timestamp)
    {%- elif modules.re.search('(Z|\\+\\d\\d:\\d\\d|:\\d\\d(\\.\\d+)?-\\d\\d:\\d\\d)$', as_of) -%}
        {{ endcap.local_time(endcap.quote_text(modules.re.sub('(?<=[ T]\\d\\d:\\d\\d)(?=[Z+-])', ':00', as_of))) }}
    {%- else -%}
        try_cast({{ endcap.quote_text(as_of) }} as timestamp)
    {%- endif -%}
{%- endmacro %}
