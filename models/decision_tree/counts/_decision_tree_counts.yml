models:
  - name: int_endcap__tree_members
    description: One row per level and product, with the item (product, brand and so on) that it belongs to.
  - name: int_endcap__tree_purchases
    description: The purchases of identified customers in the chosen stores, for `all` and again for their segment.
  - name: int_endcap__tree_candidates
    description: One row per tree and item bought, with its leaf_index or the reason it is left out.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__tree_candidates
          arguments:
            unique: [[tree_key, item_key]]
  - name: int_endcap__tree_trips
    description: One row per tree, basket and leaf. This is the sparse matrix that Python reads, a tree at a time.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__tree_trips
          arguments:
            unique: [[tree_key, basket_key, leaf_index]]
  - name: int_endcap__tree_groups
    description: One row per product, with its own category or the group derived for it.
  - name: int_endcap__range_lines
    description: The purchases in the chosen stores, with their week. An anonymous basket is a buyer of its own.
  - name: int_endcap__range_weeks
    description: One row per product and week with a sale. Weeks count back from the last day of sales.
  - name: int_endcap__range_buyers
    description: One row per product sold in the last year, with the stores that stock it and the customers who buy it.
  - name: int_endcap__segments
    description: One row per identified customer, with recency, frequency and spend, and the segment that trees use.

unit_tests:
  - name: segments_fall_back_to_rfm_and_score_ties_alike
    model: int_endcap__segments
    given:
      - input: ref('int_endcap__purchases')
        format: csv
        rows: |
          customer_key,basket_key,purchased_at,amount
          1,1,2024-01-01,5
          2,2,2024-01-20,20
          3,3,2024-01-10,30
          3,4,2024-01-30,30
          3,4,2024-01-30,30
      - input: ref('int_endcap__baskets')
        rows: [{customer_key: 1, customer_id: a}, {customer_key: 2, customer_id: b}, {customer_key: 3, customer_id: c}]
      - input: ref('int_endcap__customers')
        rows: [{customer_id: a}]
      - input: ref('int_endcap__span')
        rows: [{as_of: 2024-01-31}]
    expect:
      format: csv
      rows: |
        customer_id,recency_days,basket_count,recency_score,frequency_score,monetary_score,segment
        a,30,1,1,2,1,low_value
        b,11,1,3,2,3,mid_value
        c,1,2,5,5,5,high_value
