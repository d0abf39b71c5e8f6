{% macro browse_effect_setting_rules() %}
    {{ return({
        'browse_by': {'type': 'text', 'default': 'brand', 'help': 'The product column to analyse, such as brand, category or product_id.'},
        'browse_period': {'type': 'choice', 'choices': ['month', 'week', 'day'], 'default': 'month', 'help': 'The length of a period. Weeks start on Monday.'},
        'browse_exposure': {'type': 'choice', 'choices': ['previous_period', 'same_period'], 'default': 'previous_period', 'help': 'When a view counts. same_period is the published design, in which it may follow the purchase.'},
        'browse_event_types': {'type': 'list', 'choices': ['view', 'category_view', 'cart'], 'default': ['view'], 'help': 'The events that count as browsing.'},
        'browse_channel': {'type': 'choice', 'choices': ['auto', 'store', 'online', 'any', 'events'], 'default': 'auto', 'help': 'The purchases that are the outcome. auto takes store purchases, else any, else purchase events.'},
        'browse_max_gap_share': {'type': 'number', 'min': 0, 'max': 1, 'default': 0, 'help': 'The share of its days that a period may lack and still enter the summary.'},
        'browse_confidence': {'type': 'number', 'min': 0.5, 'max': 0.9999, 'default': 0.95, 'help': 'The level of every interval.'},
        'browse_false_discovery_rate': {'type': 'number', 'min': 0, 'max': 1, 'default': 0.05, 'help': 'The highest q-value that counts as evidence.'},
        'browse_min_buyers': {'type': 'integer', 'min': 1, 'default': 5, 'help': 'Fewest browsers who bought, among comparable customers, for an action.'},
        'browse_nudge_odds_ratio': {'type': 'number', 'min': 1, 'default': 1.25, 'help': 'From this adjusted odds ratio, browsers are worth a nudge.'},
        'browse_anyway_odds_ratio': {'type': 'number', 'min': 1, 'default': 3, 'help': 'From this adjusted odds ratio, browsers will buy anyway.'},
        'browse_nudge_days': {'type': 'integer', 'min': 1, 'max': 3650, 'default': 30, 'help': 'How recent a view must be for the nudge list.'},
        'browse_nudge_by': {'type': 'text', 'default': 'adjusted', 'help': 'Whose action decides the nudge list: adjusted for the brand as a whole, or a stratification such as gender.'},
    }) }}
{% endmacro %}
