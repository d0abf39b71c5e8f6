{# The words that a column of few values may hold, and what each means. The user's own names come first. #}
{% macro meanings(type) %}
    {% set usual = {
        'boolean': {'true': ['t', 'yes', 'y', '1', '1.0'], 'false': ['f', 'no', 'n', '0', '0.0']},
        'channel': {'store': ['in_store', 'instore', 'pos', 'offline'], 'online': ['web', 'website', 'ecommerce', 'app']},
        'event': {
            'view': ['view_item', 'product_view'],
            'other': ['page_view', 'session_start'],
            'category_view': ['view_item_list'],
            'cart': ['add_to_cart'],
            'checkout': ['begin_checkout'],
            'purchase': ['buy'],
        },
    }[type] %}
    {% set meanings = {} if type == 'boolean' else dict(endcap.setting(type ~ '_names')) %}
    {% for meaning in usual %}
        {% do meanings.setdefault(meaning, meaning) %}
    {% endfor %}
    {% for meaning, words in usual.items() %}
        {% for word in words %}
            {% do meanings.setdefault(word, meaning) %}
        {% endfor %}
    {% endfor %}
    {{ return(meanings) }}
{% endmacro %}


{# What a word means, given in lower case with underscores. Null where it is not known. #}
{% macro meaning_of(word, type) -%}
    cast(case {{ word }}
        {% for known, meaning in endcap.meanings(type).items() -%}
            when {{ endcap.quote_text(known | lower | replace(' ', '_') | replace('-', '_')) }} then {{ endcap.quote_text(meaning) }}
        {% endfor -%}
    end as {{ 'boolean' if type == 'boolean' else 'string' }})
{%- endmacro %}
