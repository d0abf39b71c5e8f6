models:
  - name: int_endcap__products
    description: One row per product that is merchandise, whether in the catalogue or only on till lines.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__products
          arguments:
            unique: [[product_id]]

  - name: int_endcap__product_attributes
    description: One row per product and attribute that has a value.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__product_attributes
          arguments:
            unique: [[product_id, attribute]]

  - name: int_endcap__sales_lines
    description: The till lines that are merchandise and were not set aside, returns included.

  - name: int_endcap__baskets
    description: >
      One row per basket: a basket id within a retailer, channel and store, until it rests for three hours. Its customer is null where it
      has none, a placeholder, a shared till card, or more than one. line_count leaves out returns.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__baskets
          arguments:
            unique: [[basket_key]]
            holds:
              - (customer_id is null) = (customer_key is null)

  - name: int_endcap__movements
    description: One row per basket and product, with its lines summed. A negative quantity is a return.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__movements
          arguments:
            unique: [[basket_key, product_key]]

  - name: int_endcap__oversized_baskets
    description: The baskets with more products than endcap_max_basket_size.

  - name: int_endcap__cancellations
    description: One row each time a return lowers what is left of an earlier purchase.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__cancellations
          arguments:
            holds:
              - kept_quantity >= 0 and kept_quantity < bought_quantity

  - name: int_endcap__purchases
    description: One row per basket and product bought, less every return known at endcap_as_of.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__purchases
          arguments:
            finite: true
            refers_to:
              basket_key: int_endcap__baskets
              product_key: int_endcap__products
            holds:
              - quantity > 0

  - name: int_endcap__basket_lines
    description: >
      One row per basket and product bought, before later returns. cancelled_at is when returns had cancelled all of
      it, so a purchase stands at a cut-off that lies after purchased_at and not after cancelled_at.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__basket_lines
          arguments:
            holds:
              - cancelled_at is null or purchased_at is null or cancelled_at >= purchased_at

  - name: int_endcap__customers
    description: One row per customer in the customers input, or who refuses contact in another. Anyone else is contactable.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__customers
          arguments:
            unique: [[customer_id]]

  - name: int_endcap__customer_attributes
    description: One row per web visitor who is a customer, and attribute in use that has a value.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__customer_attributes
          arguments:
            unique: [[customer_id, attribute]]

  - name: int_endcap__visitors
    description: >
      One row per visitor id in the events, with the customer it is linked to, or else an id of its own.
      visitor_key numbers the people.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__visitors
          arguments:
            unique: [[visitor_id]]

  - name: int_endcap__event_respellings
    description: >
      One row per brand or category in the events that differs only in letter case from the catalogue's, or else from
      a commoner one.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__event_respellings
          arguments:
            unique: [[attribute, written]]

  - name: int_endcap__events
    description: One row per event in use, under the linked customer's id, with brand and category from the catalogue.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__events
          arguments:
            holds:
              - customer_id is not null
              - occurred_at is not null

  - name: int_endcap__daily_rows
    description: One row per feed, kind (a channel or an event type) and day that has rows in use.

  - name: int_endcap__span
    description: One row, with the moment of analysis and the first and last time of each feed.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__span
          arguments:
            holds:
              - last_purchased_at is null or last_purchased_at < as_of
              - last_occurred_at is null or last_occurred_at < as_of

  - name: int_endcap__coverage
    description: The rows of endcap__coverage, for the methods that must pass over gaps.

unit_tests:
  - name: returns_come_off_the_latest_purchase_first
    model: int_endcap__cancellations
    given:
      - input: ref('int_endcap__baskets')
        format: csv
        rows: |
          basket_key,retailer
          1,north
          2,north
          3,north
          4,north
          5,north
          6,south
      - input: ref('int_endcap__movements')
        format: csv
        rows: |
          basket_key,product_key,customer_key,purchased_at,quantity
          1,1,1,2024-01-01,5
          2,1,1,2024-01-02,2
          3,1,1,2024-01-03,-3
          4,1,1,2024-01-04,1
          5,1,2,2024-01-05,-1
          6,1,1,2024-01-06,-1
    expect:
      format: csv
      rows: |
        basket_key,kept_quantity,returned_at
        1,4,2024-01-03
        2,0,2024-01-03
