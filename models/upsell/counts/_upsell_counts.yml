models:
  - name: int_endcap__upsell_baskets
    description: Every basket with its period, counted back from 0, and the reason if the scorers leave it out.
    data_tests:
      - endcap.holds:
          name: upsell_periods_count_back
          arguments: {conditions: [set_aside_reason is not null or (period >= 0 and age_days >= 0)]}
  - name: int_endcap__upsell_lines
    description: One row for each product in a basket that the scorers use, and the period in which returns cancelled it (else -1).
    data_tests:
      - endcap.unique_key: {arguments: {columns: [basket_key, product_key]}}
  - name: int_endcap__upsell_shelves
    description: The products that could be offered at the end of periods 0, 1 and 2.
  - name: int_endcap__upsell_amounts
    description: The median spent on each product in a basket, over its last endcap_unsold_days of sales.
  - name: int_endcap__upsell_variants
    description: The experiment's totals for each variant, over its units.
