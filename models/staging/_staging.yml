models:
  - name: stg_endcap__transactions
    description: One row per row of the transactions input. A row with a set_aside_reason enters no method.
    data_tests:
      - endcap.asserts:
          name: assert_stg_endcap__transactions
          arguments:
            holds:
              - set_aside_reason is not null or (basket_id is not null and product_id is not null and (quantity != 0 or is_credit))
              - channel is null or channel in ('store', 'online')

  - name: stg_endcap__orders
    description: One row per row of the orders input. The lines take their values from copy_number 1.

  - name: stg_endcap__events
    description: One row per row of the events input. A row with a set_aside_reason enters no method.
    data_tests:
      - endcap.asserts:
          name: assert_stg_endcap__events
          arguments:
            holds:
              - set_aside_reason is not null or (visitor_id is not null and occurred_at is not null)
              - event_type is null or event_type in ('view', 'category_view', 'cart', 'checkout', 'purchase', 'other')

  - name: stg_endcap__products
    description: One row per row of the products input. One row of each product has no set_aside_reason.
    data_tests:
      - endcap.asserts:
          name: assert_stg_endcap__products
          config: {where: set_aside_reason is null}
          arguments:
            unique: [[product_id]]

  - name: stg_endcap__product_attributes
    description: One row per product and other column of the products input that describes it.

  - name: stg_endcap__customers
    description: One row per row of the customers input. One row of each customer has no set_aside_reason.
    data_tests:
      - endcap.asserts:
          name: assert_stg_endcap__customers
          arguments:
            holds:
              - is_contactable is not null

  - name: stg_endcap__customer_attributes
    description: One row per row of the customers input and column that a setting names. No other customer column is read.

  - name: stg_endcap__identities
    description: One row per row of the identities input. A visitor with several customers is linked to none.
    data_tests:
      - endcap.asserts:
          name: assert_stg_endcap__identities
          config: {where: set_aside_reason is null}
          arguments:
            unique: [[visitor_id]]

  - name: stg_endcap__campaigns
    description: One row per row of the campaigns input and of the command's records. The control arm is called holdout.
