{# What each var may hold, by its name without the `endcap_` prefix. Defaults are in dbt_project.yml. #}
{% macro setting_rules() %}
    {{ return(dict(
        endcap.core_setting_rules(),
        **dict(
            endcap.browse_effect_setting_rules().items() | list
            + endcap.upsell_setting_rules().items() | list
            + endcap.next_purchase_setting_rules().items() | list
            + endcap.decision_tree_setting_rules().items() | list
            + endcap.propensity_setting_rules().items() | list
        )
    )) }}
{% endmacro %}


{% macro inputs_of(rules) %}
    {{ return(rules.items() | selectattr('1.type', 'eq', 'input') | map('first') | list) }}
{% endmacro %}


{% macro core_setting_rules() %}
    {{ return({
        'transactions': {
            'type': 'input',
            'required': ['basket_id', 'product_id'],
            'columns': {
                'basket_id': 'id', 'product_id': 'id', 'customer_id': 'person', 'purchased_at': 'timestamp',
                'quantity': 'number', 'amount': 'number', 'unit_price': 'number', 'store_id': 'id',
                'channel': 'channel', 'retailer': 'id', 'region': 'id', 'is_cancelled': 'boolean',
            },
        },
        'products': {
            'type': 'input',
            'required': ['product_id'],
            'columns': {
                'product_id': 'id', 'product_name': 'text', 'category': 'id', 'subcategory': 'id', 'brand': 'id',
                'supplier': 'id', 'unit_cost': 'number', 'is_available': 'boolean', 'is_merchandise': 'boolean',
            },
            'keeps_other_columns': true,
        },
        'customers': {
            'type': 'input',
            'required': ['customer_id'],
            'columns': {'customer_id': 'person', 'segment': 'id', 'is_contactable': 'boolean'},
            'keeps_other_columns': true,
        },
        'events': {
            'type': 'input',
            'required': ['customer_id', 'occurred_at', 'event_type'],
            'columns': {
                'customer_id': 'person', 'occurred_at': 'timestamp', 'event_type': 'event',
                'product_id': 'id', 'brand': 'id', 'category': 'id',
            },
        },
        'identities': {
            'type': 'input',
            'required': ['visitor_id', 'customer_id'],
            'columns': {'visitor_id': 'person', 'customer_id': 'person'},
        },
        'hand_off': {'type': 'text'},
        'columns': {'type': 'mapping'},
        'event_names': {'type': 'mapping', 'choices': ['view', 'category_view', 'cart', 'checkout', 'purchase', 'other']},
        'channel_names': {'type': 'mapping', 'choices': ['store', 'online']},
        'presets': {'type': 'list', 'choices': ['shopify', 'ga4', 'click_log']},
        'sheets': {'type': 'mapping'},
        'encoding': {'type': 'text'},
        'date_order': {'type': 'choice', 'choices': ['day_first', 'month_first']},
        'decimal_mark': {'type': 'choice', 'choices': ['point', 'comma']},
        'as_of': {'type': 'timestamp'},
        'timezone': {'type': 'text'},
        'non_merchandise_products': {'type': 'list'},
        'non_merchandise_categories': {'type': 'list'},
        'anonymous_ids': {'type': 'list'},
        'shared_card_daily_baskets': {'type': 'number', 'min': 2},
        'max_basket_size': {'type': 'integer', 'min': 2, 'max': 10000},
        'unsold_days': {'type': 'integer', 'min': 1, 'max': 36500},
        'never_offer_products': {'type': 'list'},
        'never_offer_categories': {'type': 'list'},
        'browse_strata': {'type': 'list', 'nested': true},
        'check_max_faulty_share': {'type': 'number', 'min': 0, 'max': 1},
        'check_min_match_rate': {'type': 'number', 'min': 0, 'max': 1},
        'check_max_gap_days': {'type': 'integer', 'min': 0},
    }) }}
{% endmacro %}
