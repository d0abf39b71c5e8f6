models:
  - name: int_endcap__tree_members
    description: One row per level and product, with the item (product, brand and so on) that it belongs to.
  - name: int_endcap__tree_purchases
    description: The purchases of identified customers in the chosen stores, for `all` and again for their segment.
  - name: int_endcap__tree_candidates
    description: One row per tree and item bought, with its leaf_index or the reason it is left out.
    data_tests:
      - endcap.unique_key: {arguments: {columns: [tree_key, item_key]}}
  - name: int_endcap__tree_trips
    description: One row per tree, basket and leaf. This is the sparse matrix that Python reads, a tree at a time.
    data_tests:
      - endcap.unique_key: {arguments: {columns: [tree_key, basket_key, leaf_index]}}
  - name: int_endcap__tree_pair_counts
    description: One row per pair of leaves, with the article's four counts.
  - name: int_endcap__tree_sales
    description: One row per product, with its recent sales and the stores and weeks in which it was on sale.
    data_tests:
      - endcap.unique_key: {arguments: {columns: [product_key]}}
  - name: int_endcap__segments
    description: One row per identified customer, with recency, frequency and spend, and the segment that trees use.

unit_tests:
  - name: tree_pair_counts_cover_the_baskets_of_either_items_buyers
    description: Customer 1 buys {0, 1}, {0} and {2}; customer 2 buys {1}; customer 3 buys {2} twice.
    model: int_endcap__tree_pair_counts
    given:
      - input: ref('int_endcap__tree_candidates')
        format: csv
        rows: |
          tree_key,leaf_index
          1,0
          1,1
          1,2
      - input: ref('int_endcap__tree_trips')
        format: csv
        rows: |
          tree_key,customer_key,basket_key,leaf_index
          1,1,1,0
          1,1,1,1
          1,1,2,0
          1,1,3,2
          1,2,4,1
          1,3,5,2
          1,3,6,2
    expect:
      format: csv
      rows: |
        a_index,b_index,baskets_neither,baskets_b_only,baskets_a_only,baskets_both,shared_customers
        0,1,1,1,1,1,1
        0,2,0,3,2,0,1
        1,2,1,3,2,0,1
