models:
  - name: int_endcap__product_pair_counts
    description: One row per two products with enough joint baskets, smaller key first, and one per such product alone.

  - name: int_endcap__upsell_baskets
    description: Each basket that the scorers use, with its period, counted back from 0.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__upsell_baskets
          arguments:
            holds:
              - period >= 0 and age_days >= 0
  - name: int_endcap__upsell_lines
    description: One row for each product in a basket that the scorers use, and the period in which returns cancelled it (else -1).
  - name: int_endcap__upsell_shelves
    description: The products that could be offered at the end of periods 0, 1 and 2.
  - name: int_endcap__upsell_amounts
    description: The median spent on each product in a basket, over its last endcap_unsold_days of sales.
  - name: int_endcap__upsell_variants
    description: The experiment's totals for each variant, over its units.

unit_tests:
  - name: a_basket_on_a_period_boundary_belongs_to_the_later_period
    model: int_endcap__upsell_baskets
    overrides: {vars: {endcap_upsell_max_lines: 10000}}
    given:
      - input: ref('int_endcap__baskets')
        format: csv
        rows: |
          basket_key,purchased_at,line_count
          1,2023-06-01 00:00:00,9999
          2,2024-01-01 00:00:00,1
          3,2024-06-16 23:59:59,1
          4,2024-06-17 00:00:00,1
          5,2024-06-20 00:00:00,50000
          6,2024-06-30 23:59:59,1
      - input: ref('int_endcap__oversized_baskets')
        rows: [{basket_key: 5}]
    expect:
      format: csv
      rows: |
        basket_key,period
        2,12
        3,1
        4,0
        6,0

  - name: a_line_is_cancelled_in_the_period_of_its_return
    model: int_endcap__upsell_lines
    given:
      - input: ref('int_endcap__upsell_baskets')
        rows: [{basket_key: 1, period: 5, end_at: "2024-01-10", period_seconds: 86400}]
      - input: ref('int_endcap__basket_lines')
        format: csv
        rows: |
          basket_key,product_key,cancelled_at
          1,1,
          1,2,2024-01-08 23:59:59
          1,3,2024-01-09 00:00:00
    expect:
      format: csv
      rows: |
        product_key,cancelled_period
        1,-1
        2,1
        3,0

  - name: a_basket_that_no_period_holds_is_counted_with_its_reason
    model: endcap__upsell_periods
    given:
      - input: ref('int_endcap__baskets')
        rows: [{basket_key: 1}, {basket_key: 2}, {basket_key: 3}]
      - input: ref('int_endcap__oversized_baskets')
        rows: [{basket_key: 2}]
      - input: ref('int_endcap__upsell_baskets')
        rows: [{basket_key: 3, period: 0}]
    expect:
      format: csv
      rows: |
        role,basket_count
        over_line_limit,1
        oversized,1
        test,1
