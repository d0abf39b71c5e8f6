{% macro decision_tree_setting_rules() %}
    {{ return({
        'tree_method': {'type': 'choice', 'choices': ['adjusted_q', 'customer_q', 'basket_q']},
        'tree_levels': {'type': 'list', 'choices': ['product', 'brand', 'supplier', 'subcategory', 'category']},
        'tree_min_customers': {'type': 'integer', 'min': 1},
        'tree_min_quantity': {'type': 'number', 'min': 0},
        'tree_min_pair_baskets': {'type': 'integer', 'min': 0},
        'tree_max_items': {'type': 'integer', 'min': 2, 'max': 5000},
        'tree_max_pairs': {'type': 'integer', 'min': 1},
        'tree_max_lines': {'type': 'integer', 'min': 100},
        'tree_segments': {'type': 'list'},
        'tree_pool_segments': {'type': 'boolean'},
        'tree_stores': {'type': 'list'},
        'tree_clusters': {'type': 'integer', 'min': 1},
        'tree_stability_splits': {'type': 'integer', 'min': 0, 'max': 100},
        'tree_walk_away': {'type': 'number', 'min': 0.01, 'max': 0.99},
        'tree_fit_walk_away': {'type': 'boolean'},
        'tree_review_measure': {'type': 'choice', 'choices': ['margin', 'sales', 'units']},
        'tree_recent_weeks': {'type': 'integer', 'min': 1, 'max': 520},
        'tree_launch_days': {'type': 'integer', 'min': 0, 'max': 3650},
        'tree_must_keep': {'type': 'list'},
        'tree_delist': {'type': 'list'},
    }) }}
{% endmacro %}
