{% macro next_purchase_setting_rules() %}
    {{ return({
        'next_model': {
            'type': 'choice',
            'choices': [
                'best', 'blend', 'affinity', 'personal_frequency', 'popular', 'published', 'published_pearson',
                'published_euclidean', 'published_repurchase', 'published_svd',
            ],
        },
        'next_list_length': {'type': 'integer', 'min': 1, 'max': 50},
        'next_serendipity': {'type': 'integer', 'min': 0, 'max': 50},
        'next_horizon_days': {'type': 'integer', 'min': 1, 'max': 365},
        'next_min_repurchase_score': {'type': 'number', 'min': 0, 'max': 1},
        'next_min_region_customers': {'type': 'integer', 'min': 1},
        'next_sample_customers': {'type': 'integer', 'min': 10, 'max': 20000},
        'next_neighbours': {'type': 'integer', 'min': 1, 'max': 500},
    }) }}
{% endmacro %}
