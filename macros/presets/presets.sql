{#
    The preset through which an input is read, if any. A preset reads the export that its `file` input points at, and
    also fills the other inputs that it `gives`, unless they are set.
#}
{% macro preset_of(name) %}
    {% set presets = {
        'shopify': {
            'file': 'transactions',
            'gives': {
                'transactions': endcap.shopify_transactions,
                'products': endcap.shopify_products,
                'customers': endcap.shopify_customers,
            },
            'required': ['Name', 'Created at', 'Lineitem name', 'Lineitem quantity'],
            'optional': [
                'Email', 'Accepts Marketing', 'Financial Status', 'Cancelled at', 'Source', 'Location', 'Vendor',
                'Lineitem sku', 'Lineitem price',
            ],
        },
        'ga4': {
            'file': 'events',
            'gives': {'events': endcap.ga4_events} if endcap.written_input('transactions') else {
                'events': endcap.ga4_events,
                'transactions': endcap.ga4_transactions,
                'products': endcap.ga4_products,
                'customers': endcap.ga4_customers,
            },
            'required': ['event_timestamp', 'event_name', 'user_pseudo_id', 'items', 'ecommerce'],
            'optional': ['user_id'],
            'nested': {
                'items': [dict.fromkeys(['item_name', 'item_brand', 'item_category', 'quantity', 'price'], 'varchar')],
                'ecommerce': {'transaction_id': 'varchar'},
            },
        },
    } %}
    {% for preset_name, preset in presets.items() if preset_name in endcap.setting('presets') and name in preset.gives %}
        {% if endcap.written_input(preset.file) is none %}
            {% do endcap.stop('the ' ~ preset_name ~ ' preset reads endcap_' ~ preset.file ~ '. Point that at the export.') %}
        {% elif name == preset.file or endcap.written_input(name) is none %}
            {{ return(dict(preset, name=preset_name)) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# An input as a subquery on the export, whose columns the preset sees in snake case. #}
{% macro preset_source(name, preset) %}
    {% set source = endcap.written_source(preset.file) %}
    {% set found = endcap.source_columns(source) %}
    {% if not found %}
        {{ return(none) }}
    {% endif %}

    {% set by_key = {} %}
    {% for column in found %}
        {% do by_key.setdefault(endcap.header_key(column.name), column) %}
    {% endfor %}
    {% set columns = [] %}
    {% for header in preset.required + preset.optional %}
        {% set column = by_key.get(endcap.header_key(header)) %}
        {% if not column and header in preset.required %}
            {% do endcap.stop(
                'the ' ~ preset.name ~ ' preset needs the column ' ~ header ~ ', and ' ~ preset.file ~ ' has only: '
                ~ found | join(', ', 'name') ~ '. Use the unedited export, or drop the preset.'
            ) %}
        {% endif %}
        {% if header in preset.get('nested', {}) %}
            {% set value = endcap.with_fields(column, preset.nested[header]) %}
        {% else %}
            {% set value = endcap.written_text([column]) if column else 'cast(null as string)' %}
        {% endif %}
        {% do columns.append(value ~ ' as ' ~ header | lower | replace(' ', '_')) %}
    {% endfor %}
    {{ return('(' ~ preset.gives[name]('(select ' ~ columns | join(', ') ~ ' from ' ~ source ~ ' as raw)') ~ ')') }}
{% endmacro %}


{# A record, or a list of them, with every field of `shape`. A JSON export leaves out those that are always null. #}
{% macro with_fields(column, shape) %}
    {% for field in (shape if shape is mapping else shape[0]) if not modules.re.search('[( ]"?' ~ field ~ '"? ', column.type) %}
        {{ return('from_json(cast(' ~ column.sql ~ ' as json), ' ~ endcap.quote_text(tojson(shape)) ~ ')') }}
    {% endfor %}
    {{ return(column.sql) }}
{% endmacro %}
