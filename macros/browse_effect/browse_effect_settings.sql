{% macro browse_effect_setting_rules() %}
    {{ return({
        'browse_by': {'type': 'text'},
        'browse_period': {'type': 'choice', 'choices': ['month', 'week', 'day']},
        'browse_exposure': {'type': 'choice', 'choices': ['previous_period', 'same_period']},
        'browse_event_types': {'type': 'list', 'choices': ['view', 'category_view', 'cart']},
        'browse_channel': {'type': 'choice', 'choices': ['auto', 'store', 'online', 'any', 'events']},
        'browse_max_gap_share': {'type': 'number', 'min': 0, 'max': 1},
        'browse_confidence': {'type': 'number', 'min': 0.5, 'max': 0.9999},
        'browse_false_discovery_rate': {'type': 'number', 'min': 0, 'max': 1},
        'browse_min_buyers': {'type': 'integer', 'min': 1},
        'browse_nudge_odds_ratio': {'type': 'number', 'min': 1},
        'browse_anyway_odds_ratio': {'type': 'number', 'min': 1},
        'browse_nudge_days': {'type': 'integer', 'min': 1, 'max': 3650},
        'browse_nudge_by': {'type': 'text'},
    }) }}
{% endmacro %}
