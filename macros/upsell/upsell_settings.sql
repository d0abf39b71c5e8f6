{% macro upsell_setting_rules() %}
    {{ return({
        'upsell_rules': {
            'type': 'input',
            'required': ['rule_id', 'cart_category', 'offer_category'],
            'columns': {'rule_id': 'id', 'cart_category': 'id', 'offer_category': 'id'},
        },
        'upsell_carts': {
            'type': 'input',
            'required': ['cart_id', 'product_id'],
            'columns': {'cart_id': 'id', 'product_id': 'id', 'store_id': 'id'},
        },
        'upsell_impressions': {
            'type': 'input',
            'required': ['variant', 'unit_id', 'converted'],
            'columns': {
                'variant': 'id', 'unit_id': 'person', 'converted': 'boolean', 'revenue': 'number',
                'product_id': 'id', 'surface': 'id',
            },
        },
        'pair_min_baskets': {'type': 'integer', 'min': 1},
        'pair_levels': {'type': 'list', 'choices': ['category', 'subcategory', 'brand', 'supplier']},
        'upsell_scorer': {'type': 'choice', 'choices': ['blend', 'weighted_sum', 'expert_rules', 'best_sellers']},
        'upsell_neighbours': {'type': 'integer', 'min': 1, 'max': 1000},
        'upsell_half_life_days': {'type': 'number', 'min': 1, 'max': 36500},
        'upsell_use_shoppers': {'type': 'boolean'},
        'upsell_max_lines': {'type': 'integer', 'min': 10000},
        'upsell_test_carts': {'type': 'integer', 'min': 100, 'max': 100000},
        'upsell_list_length': {'type': 'integer', 'min': 1, 'max': 1000},
        'upsell_batch_max_per_category': {'type': 'integer', 'min': 1},
        'upsell_batch_by_revenue': {'type': 'boolean'},
        'upsell_control_variant': {'type': 'text'},
        'upsell_planned_split': {'type': 'mapping'},
    }) }}
{% endmacro %}
