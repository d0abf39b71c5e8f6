models:
  - name: endcap__demand_transfer
    description: >-
      Where the demand of each leaf, and of each other item on sale, goes if it alone is dropped. One row per item that
      takes a share, and one for walking away; they sum to 1.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: from_item_id
        data_type: string
        constraints: [{type: not_null}]
        description: The item that goes.
      - name: to_item_id
        data_type: string
        description: The item that takes the share; null for the demand that walks away.
      - name: share
        data_type: double
        constraints: [{type: not_null}]
        description: Of the item's demand.
      - name: destination_rank
        data_type: int
        description: From 1 for the item that takes most; null for walking away.
      - name: walk_away_source
        data_type: string
        constraints: [{type: not_null}]
        description: "`fitted_category`, `fitted_shop` (on all categories together) or `setting`."
    data_tests:
      - endcap.asserts:
          name: assert_endcap__demand_transfer
          arguments:
            unique: [[tree_id, from_item_id, to_item_id]]
            finite: true
            holds:
              - share between 0 and 1
              - from_item_id is distinct from to_item_id

  - name: endcap__delist_ranking
    description: One row per product on sale in a category that identified customers buy.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: product_id
        data_type: string
        constraints: [{type: not_null}]
        description: The product.
      - name: product_name
        data_type: string
        constraints: [{type: not_null}]
        description: Its name.
      - name: category
        data_type: string
        constraints: [{type: not_null}]
        description: Its category.
      - name: kind
        data_type: string
        description: "Its group of like products: its subcategory, or else its cluster in a stable tree."
      - name: delist_rank
        data_type: int
        description: From 1 for the first to go in its category. Null for a protected product.
      - name: is_recommended
        data_type: boolean
        constraints: [{type: not_null}]
        description: >-
          Whether it and all ranked before it lose less than endcap_tree_max_sales_lost of the category's sales.
      - name: protected_as
        data_type: string
        description: "`must_keep`, `launch`, `never_sold`, `seasonal`, `absent`, `no_substitute` or `last_of_kind`."
      - name: is_in_tree
        data_type: boolean
        constraints: [{type: not_null}]
        description: False for a product with too few buyers for the tree, whose demand moves by sales and description.
      - name: measure
        data_type: string
        constraints: [{type: not_null}]
        description: "What the values count: margin, sales or units."
      - name: weekly_demand
        data_type: double
        constraints: [{type: not_null}]
        description: Its forecast sales a week, or units where the measure is units.
      - name: store_count
        data_type: double
        constraints: [{type: not_null}]
        description: Stores that sold it in the last year, and at least 1.
      - name: store_reach
        data_type: double
        constraints: [{type: not_null}]
        description: >-
          The share of the chain's trade in stores that stock it; 1 unless its sales show otherwise. The rank is by loss
          over this.
      - name: weeks_on_sale
        data_type: double
        constraints: [{type: not_null}]
        description: Weeks since its first sale, up to endcap_tree_recent_weeks.
      - name: weekly_value
        data_type: double
        constraints: [{type: not_null}]
        description: Its forecast value a week over the next 12 weeks, in all stores.
      - name: weekly_value_low
        data_type: double
        constraints: [{type: not_null}]
        description: The low end of a 90% interval for what those weeks will average.
      - name: weekly_value_high
        data_type: double
        constraints: [{type: not_null}]
        description: The high end.
      - name: weekly_loss_alone
        data_type: double
        constraints: [{type: not_null}]
        description: What the category loses a week if it is the only product to go. Negative is a gain.
      - name: walk_away_share
        data_type: double
        constraints: [{type: not_null}]
        description: The share of its demand that then leaves the category.
      - name: least_walk_away_share
        data_type: double
        constraints: [{type: not_null}]
        description: The same while plenty of its kind is left. The share rises from here as like products go.
      - name: buyer_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Identified customers who bought it in the last year.
      - name: exclusive_buyer_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Those of them who bought nothing else in the category.
      - name: high_value_share
        data_type: double
        description: The share of their units that high-value customers bought.
      - name: value_per_store_week
        data_type: double
        constraints: [{type: not_null}]
        description: weekly_value over store_count.
      - name: weekly_loss
        data_type: double
        description: What the category loses a week when it goes, after all those ranked before it. Negative is a gain.
      - name: loss_per_store_week
        data_type: double
        description: weekly_loss over store_count.
      - name: caveat
        data_type: string
        description: What a short history leaves unknown.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__delist_ranking
          arguments:
            unique: [[product_id]]
            finite: true
            refers_to:
              tree_id: int_endcap__tree_candidates
            holds:
              - (delist_rank is null) = (protected_as is not null)
              - measure = 'margin' or protected_as is not null or weekly_loss >= -1e-6
              - not is_recommended or delist_rank is not null
              - weekly_value between weekly_value_low - 1e-5 and weekly_value_high + 1e-5
              - walk_away_share between 0 and 1
              - exclusive_buyer_count <= buyer_count
              - store_count >= 1
              - weeks_on_sale between 1 and {{ var('endcap_tree_recent_weeks', none) or 12 }}

  - name: endcap__range_curve
    description: One row per range size of each category, as products go in the order of endcap__delist_ranking.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: range_size
        data_type: bigint
        constraints: [{type: not_null}]
        description: Products left on sale.
      - name: category
        data_type: string
        constraints: [{type: not_null}]
        description: The category.
      - name: removed_count
        data_type: int
        constraints: [{type: not_null}]
        description: Products removed so far, from 0.
      - name: removed_product_id
        data_type: string
        description: The last one removed.
      - name: measure
        data_type: string
        constraints: [{type: not_null}]
        description: "What the values count: margin, sales or units."
      - name: weekly_value_kept
        data_type: double
        constraints: [{type: not_null}]
        description: The category's value a week at this size.
      - name: share_kept
        data_type: double
        description: That value over the full range's.
      - name: share_kept_without_transfer
        data_type: double
        description: The same if no demand moved to other products.
      - name: sales_share_kept
        data_type: double
        description: The share kept of sales, or of units where the measure is units.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__range_curve
          arguments:
            unique: [[tree_id, range_size]]
            holds:
              - sales_share_kept is null or sales_share_kept between -1e-6 and 1 + 1e-6
              - removed_count > 0 or share_kept = 1 or weekly_value_kept = 0
              - range_size > 0 or sales_share_kept is null or abs(sales_share_kept) < 1e-6

  - name: endcap__delist_scores
    description: One row per product in endcap_tree_delist, with the whole list removed at once.
    columns:
      - name: product_id
        data_type: string
        constraints: [{type: not_null}]
        description: The product, as listed.
      - name: product_name
        data_type: string
        description: Its name.
      - name: category
        data_type: string
        description: Its category.
      - name: tree_id
        data_type: string
        description: The tree that scored it.
      - name: status
        data_type: string
        constraints: [{type: not_null}]
        description: "`scored`, `unknown_product`, `not_on_sale` or `no_tree`."
      - name: protected_as
        data_type: string
        description: Why the ranking would have kept it.
      - name: measure
        data_type: string
        description: "What the values count: margin, sales or units."
      - name: weekly_value
        data_type: double
        description: Its own value a week, in all stores.
      - name: weekly_value_moved
        data_type: double
        description: What the products that stay gain from it.
      - name: weekly_loss
        data_type: double
        description: The difference. Summed over the list, the cost of the delisting.
      - name: walk_away_share
        data_type: double
        description: The share of its demand that leaves the category.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__delist_scores
          arguments:
            unique: [[product_id]]
            holds:
              - (status = 'scored') = (weekly_loss is not null)
              - status <> 'scored' or walk_away_share between 0 and 1
