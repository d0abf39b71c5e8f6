{% macro propensity_setting_rules() %}
    {{ return({
        'propensity_history_days': {'type': 'integer', 'min': 1, 'max': 365},
        'propensity_cooldown_hours': {'type': 'integer', 'min': 0, 'max': 720},
        'propensity_horizon_days': {'type': 'integer', 'min': 1, 'max': 365},
        'propensity_step_days': {'type': 'integer', 'min': 1, 'max': 365},
        'propensity_max_windows': {'type': 'integer', 'min': 1, 'max': 1000},
        'propensity_min_coverage': {'type': 'number', 'min': 0.5, 'max': 1},
        'propensity_lookback_days': {'type': 'integer', 'min': 1, 'max': 3650},
        'propensity_store_purchases': {'type': 'boolean'},
        'propensity_training_rows': {'type': 'integer', 'min': 1000, 'max': 10000000},
        'propensity_model': {
            'type': 'choice',
            'choices': [
                'auto', 'blend', 'logistic', 'forest', 'boosting', 'thesis_naive_bayes', 'thesis_bayes_net',
                'thesis_forest', 'thesis_tree',
            ],
        },
        'propensity_min_buyers': {'type': 'integer', 'min': 10, 'max': 500},
        'propensity_missed_buyer_cost': {'type': 'number', 'min': 0},
        'propensity_holdout_share': {'type': 'number', 'min': 0, 'max': 1},
        'propensity_campaign': {'type': 'text'},
        'propensity_max_drift': {'type': 'number', 'min': 0},
        'propensity_study': {'type': 'boolean'},
    }) }}
{% endmacro %}
