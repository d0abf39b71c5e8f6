{% macro upsell_setting_rules() %}
    {{ return({
        'upsell_rules': {
            'type': 'input',
            'required': ['rule_id', 'cart_category', 'offer_category'],
            'columns': {'rule_id': 'id', 'cart_category': 'id', 'offer_category': 'id'},
            'default': none, 'help': 'expert rules: which categories in a cart call for which other',
        },
        'upsell_carts': {
            'type': 'input',
            'required': ['cart_id', 'product_id'],
            'columns': {'cart_id': 'id', 'product_id': 'id', 'store_id': 'id'},
            'default': none, 'help': 'lines of open carts, to score in one batch',
        },
        'upsell_impressions': {
            'type': 'input',
            'required': ['variant', 'unit_id', 'converted'],
            'columns': {
                'variant': 'id', 'unit_id': 'person', 'converted': 'boolean', 'revenue': 'number',
                'product_id': 'id', 'surface': 'id',
            },
            'default': none, 'help': 'offers shown in an experiment',
        },
        'pair_min_baskets': {
            'type': 'integer', 'min': 1,
            'default': 3, 'help': 'fewest joint baskets for a row of the pair tables',
        },
        'pair_levels': {
            'type': 'list', 'choices': ['category', 'subcategory', 'brand', 'supplier'],
            'default': ['category', 'brand'], 'help': 'the groups of products that are paired too',
        },
        'upsell_scorer': {
            'type': 'choice', 'choices': ['blend', 'weighted_sum', 'expert_rules', 'best_sellers'],
            'default': 'blend', 'help': 'blend, weighted_sum (as published), expert_rules or best_sellers',
        },
        'upsell_neighbours': {
            'type': 'integer', 'min': 1, 'max': 1000,
            'default': 100, 'help': 'most weights that a product keeps for each signal',
        },
        'upsell_half_life_days': {
            'type': 'number', 'min': 1, 'max': 36500,
            'default': 120, 'help': 'a basket this old counts half in the blend',
        },
        'upsell_use_shoppers': {
            'type': 'boolean',
            'default': true, 'help': "whether the blend keeps shoppers' favourite products, without their ids",
        },
        'upsell_max_lines': {
            'type': 'integer', 'min': 10000,
            'default': 5000000, 'help': 'the scorers learn from the latest baskets, up to this many lines',
        },
        'upsell_test_carts': {
            'type': 'integer', 'min': 100, 'max': 100000,
            'default': 2000, 'help': 'most baskets that the evaluation scores',
        },
        'upsell_list_length': {
            'type': 'integer', 'min': 1, 'max': 1000,
            'default': 10, 'help': 'rows for each product in bought together, and for each open cart',
        },
        'upsell_batch_max_per_category': {
            'type': 'integer', 'min': 1,
            'default': none, 'help': 'most offers from one category for an open cart',
        },
        'upsell_batch_by_revenue': {
            'type': 'boolean',
            'default': false, 'help': "rank an open cart's offers by expected revenue",
        },
        'upsell_control_variant': {
            'type': 'text',
            'default': 'control', 'help': 'the variant that the others are compared with',
        },
        'upsell_planned_split': {
            'type': 'mapping',
            'default': {}, 'help': 'the intended sizes of the variants, as in {control: 90, blend: 10}; equal if empty',
        },
    }) }}
{% endmacro %}
