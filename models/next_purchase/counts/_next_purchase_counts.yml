models:
  - name: int_endcap__next_cutoffs
    description: >-
      The moments from which everything is counted, a horizon apart: 0 is live, 1 the test, 2 the validation, and 3 is
      only learned from. A history under four horizons shortens the horizon; one under four days has only cut-off 0.

  - name: int_endcap__next_returns
    description: For each cut-off, what was left of each purchase that returns had touched by then.

  - name: int_endcap__next_trips
    description: One row for each cut-off and earlier basket, with its weight at each half-life, in days or in trips.

  - name: int_endcap__next_shoppers
    description: >-
      One row for each cut-off, retailer and known customer; before cut-off 0, only the sampled. The panel is a fixed
      draw from the whole retailer, and the sample adds the same draw from each pool. `store_id` and `region` are where
      the customer mostly shops; `market` is that region, or null where it is thin or is the retailer's only one; `pool`
      is the market, where it is one of the retailer's 20 largest.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__next_shoppers
          arguments:
            holds:
              - is_sampled or not is_in_panel
              - is_sampled or cutoff_index = 0
              - baskets_2_trips between 1 and basket_count

  - name: int_endcap__next_history
    description: One row for each row of int_endcap__next_shoppers and product bought, with plain and decayed counts.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__next_history
          arguments:
            holds:
              - days_since_last between 0 and days_since_first
              - trips_since_last between 0 and trips_since_first
              - baskets_14_days <= baskets_60_days and baskets_60_days <= basket_count
              - quantity > 0

  - name: int_endcap__next_sales
    description: Decayed sales and price totals for each cut-off, retailer, region and product. Anonymous baskets count.

  - name: int_endcap__next_catalogue
    description: One row for each cut-off, retailer and product that it had sold by then.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__next_catalogue
          arguments:
            unique: [[cutoff_index, retailer, product_key]]

  - name: int_endcap__next_outcomes
    description: The products in each panel customer's first eight baskets within a horizon of each earlier cut-off.

  - name: int_endcap__repurchase_scores
    description: The shrunk share of buyers who bought again, for each cut-off, retailer, and product or category.

  - name: int_endcap__repurchase_gaps
    description: The median days between purchases, for each retailer, customer, and product or category repeated.

  - name: int_endcap__region_shares
    description: >-
      For each retailer with several regions, region, and product or category: its lines and all lines, here and in the
      rest of the retailer, with the sums of squares and cross products by shopper that a clustered variance needs.

  - name: int_endcap__next_browsing
    description: >-
      One row per cut-off, visitor and product looked at in the 28 days before. customer_key is null for one who had not
      bought.

  - name: int_endcap__next_first_baskets
    description: One row per cut-off, visitor who had not bought, and product in the first basket that followed.

  - name: int_endcap__next_visitors
    description: One row per visitor who looked at a product before buying anything.

unit_tests:
  - name: two_orders_on_one_day_and_one_a_month_later_make_one_interval
    model: int_endcap__repurchase_gaps
    given:
      - input: ref('int_endcap__purchases')
        rows:
          - {basket_key: 1, product_key: 1}
          - {basket_key: 2, product_key: 1}
          - {basket_key: 3, product_key: 1}
          - {basket_key: 3, product_key: 2}
          - {basket_key: 4, product_key: 1}
      - input: ref('int_endcap__baskets')
        rows:
          - {basket_key: 1, retailer: a, customer_key: 1, purchased_at: "2024-03-01 09:00:00"}
          - {basket_key: 2, retailer: a, customer_key: 1, purchased_at: "2024-03-01 18:00:00"}
          - {basket_key: 3, retailer: a, customer_key: 1, purchased_at: "2024-03-31 08:00:00"}
          - {basket_key: 4, retailer: b, customer_key: 1, purchased_at: "2024-04-02 08:00:00"}
      - input: ref('int_endcap__products')
        rows:
          - {product_key: 1, category: Dairy}
          - {product_key: 2, category: Dairy}
    expect:
      rows:
        - {retailer: a, product_key: 1, category: null, gap_count: 1, median_gap_days: 30}
        - {retailer: a, product_key: null, category: Dairy, gap_count: 1, median_gap_days: 30}

  - name: a_short_history_shortens_the_horizon_and_a_late_as_of_moves_nothing
    model: int_endcap__next_cutoffs
    overrides:
      vars: {endcap_next_horizon_days: 28}
    given:
      - input: ref('int_endcap__span')
        rows:
          - {as_of: "2030-01-01", first_purchased_at: "2024-03-01", last_purchased_at: "2024-03-30 23:59:59"}
    expect:
      rows:
        - {cutoff_index: 0, cutoff_at: "2024-03-31", horizon_days: 7}
        - {cutoff_index: 1, cutoff_at: "2024-03-24", horizon_days: 7}
        - {cutoff_index: 2, cutoff_at: "2024-03-17", horizon_days: 7}
        - {cutoff_index: 3, cutoff_at: "2024-03-10", horizon_days: 7}
