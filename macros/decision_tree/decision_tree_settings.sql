{% macro decision_tree_setting_rules() %}
    {{ return({
        'tree_method': {
            'type': 'choice', 'choices': ['adjusted_q', 'customer_q', 'basket_q'], 'default': 'adjusted_q',
            'help': 'adjusted_q, customer_q, or basket_q for the published form',
        },
        'tree_levels': {
            'type': 'list', 'choices': ['product', 'brand', 'supplier', 'subcategory', 'category'], 'default': ['product'],
            'help': 'what the leaves are: product, brand, supplier, subcategory, category',
        },
        'tree_min_customers': {'type': 'integer', 'min': 1, 'default': 20, 'help': 'fewest buyers for an item to enter a tree'},
        'tree_min_quantity': {'type': 'number', 'min': 0, 'default': 0, 'help': 'fewest units sold to them'},
        'tree_min_pair_baskets': {
            'type': 'integer', 'min': 0, 'default': 30,
            'help': 'a pair whose buyers have fewer baskets is flagged, and is neutral in basket_q',
        },
        'tree_max_items': {
            'type': 'integer', 'min': 2, 'max': 5000, 'default': 2000,
            'help': 'a larger category keeps this many items, those with the most buyers',
        },
        'tree_max_lines': {
            'type': 'integer', 'min': 100, 'default': 2000000,
            'help': 'a tree with more lines is grown from a sample of its customers',
        },
        'tree_segments': {'type': 'list', 'default': [], 'help': 'customer segments that get trees of their own; "*" for each'},
        'tree_pool_segments': {'type': 'boolean', 'default': false, 'help': 'one tree for those segments together'},
        'tree_stores': {'type': 'list', 'default': [], 'help': 'use only these store ids'},
        'tree_clusters': {'type': 'integer', 'min': 1, 'default': none, 'help': 'clusters per tree; by default each tree chooses'},
        'tree_stability_splits': {
            'type': 'integer', 'min': 0, 'max': 100, 'default': 4,
            'help': 'random halvings of the customers behind a stability score',
        },
        'tree_walk_away': {
            'type': 'number', 'min': 0.01, 'max': 0.99, 'default': 0.3,
            'help': "the share of a delisted item's demand that leaves, where it is not fitted",
        },
        'tree_fit_walk_away': {'type': 'boolean', 'default': true, 'help': 'fit that share on items that left the shelf'},
        'tree_review_measure': {
            'type': 'choice', 'choices': ['margin', 'sales', 'units'], 'default': 'margin',
            'help': 'what a range review keeps: margin, sales or units; each falls back to the next',
        },
        'tree_recent_weeks': {'type': 'integer', 'min': 1, 'max': 520, 'default': 12, 'help': 'weeks of sales that a range review reads'},
        'tree_launch_days': {'type': 'integer', 'min': 0, 'max': 3650, 'default': 91, 'help': 'a product this new is never ranked for delisting'},
        'tree_must_keep': {'type': 'list', 'default': [], 'help': 'product ids that are never ranked for delisting'},
        'tree_delist': {'type': 'list', 'default': [], 'help': 'product ids of your own delist list, to be scored'},
    }) }}
{% endmacro %}
