{% macro next_purchase_setting_rules() %}
    {{ return({
        'next_model': {
            'type': 'choice',
            'choices': [
                'best', 'blend', 'affinity', 'personal_frequency', 'popular',
                'published', 'published_pearson', 'published_euclidean', 'published_repurchase', 'published_svd',
            ],
            'default': 'best',
            'help': 'The model behind the lists; best chooses for each retailer and list on earlier data.',
        },
        'next_list_length': {'type': 'integer', 'min': 1, 'max': 50, 'default': 10, 'help': 'Items in each list.'},
        'next_serendipity': {
            'type': 'integer', 'min': 0, 'max': 50, 'default': 0,
            'help': 'How many of the most obvious offers the discover list passes over.',
        },
        'next_horizon_days': {
            'type': 'integer', 'min': 1, 'max': 365, 'default': 28,
            'help': 'Days between cut-offs, and so how long to wait for a next basket.',
        },
        'next_min_repurchase_score': {
            'type': 'number', 'min': 0, 'max': 1, 'default': 0.05,
            'help': 'An item that a smaller share of its buyers buy again is durable.',
        },
        'next_min_region_customers': {
            'type': 'integer', 'min': 1, 'default': 200,
            'help': 'A region with fewer customers falls back to its retailer.',
        },
        'next_sample_customers': {
            'type': 'integer', 'min': 10, 'max': 20000, 'default': 5000,
            'help': 'The most customers of a retailer or region to learn from, score on, or search for neighbours.',
        },
        'next_neighbours': {
            'type': 'integer', 'min': 1, 'max': 500, 'default': 50,
            'help': 'Similar customers behind each list of the published models.',
        },
    }) }}
{% endmacro %}
