models:
  - name: endcap__repurchase
    description: >-
      How likely each product and category is to be bought again, and how soon. One row for each retailer, level and
      item.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__repurchase
          arguments:
            unique: [[retailer, level, item_id]]
            holds:
              - repeat_buyer_count between 0 and buyer_count
              - repurchase_score is null or repurchase_score between 0 and 1
              - interval_days is null or interval_days >= 1
              - not is_durable or interval_days is null
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: level
        data_type: string
        description: "`product` or `category`."
        constraints: [{type: not_null}]
      - name: item_id
        data_type: string
        description: The product id, or the category.
        constraints: [{type: not_null}]
      - name: item_name
        data_type: string
        description: The product's name, or the category.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: The item's category, if it has one.
      - name: buyer_count
        data_type: bigint
        description: Customers who first bought it at least endcap_next_horizon_days ago.
        constraints: [{type: not_null}]
      - name: repeat_buyer_count
        data_type: bigint
        description: Those of them who bought it again on a later day.
        constraints: [{type: not_null}]
      - name: repurchase_score
        data_type: double
        description: >-
          Their share, shrunk towards that of the category's other products, or of the retailer. Null while the history
          is shorter than the horizon.
      - name: is_durable
        data_type: boolean
        description: Whether the score is under endcap_next_min_repurchase_score.
        constraints: [{type: not_null}]
      - name: interval_days
        data_type: double
        description: >-
          The median of customers' median days between purchases, shrunk likewise. Null for a durable, or where nobody
          has repeated anything.

  - name: endcap__repurchase_due
    description: How likely each contactable customer is to buy again soon each offerable product that they have bought.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__repurchase_due
          arguments:
            unique: [[retailer, customer_id, product_id]]
            holds:
              - status = 'not_expected' or due_on > last_bought_on
              - (status = 'not_expected') = (due_on is null)
              - probability is null or probability between 0 and 1
              - status in ('not_yet', 'due', 'lapsed', 'not_expected')
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: A known customer who may be contacted.
        constraints: [{type: not_null}]
      - name: product_id
        data_type: string
        description: The product.
        constraints: [{type: not_null}]
      - name: product_name
        data_type: string
        description: Its name, or its id where it has none.
        constraints: [{type: not_null}]
      - name: last_bought_on
        data_type: date
        description: The day of their latest purchase of it.
        constraints: [{type: not_null}]
      - name: gap_count
        data_type: integer
        description: The intervals seen for this customer; one fewer than the days on which they bought it.
        constraints: [{type: not_null}]
      - name: repurchase_score
        data_type: double
        description: The product's score in endcap__repurchase.
      - name: interval_days
        data_type: integer
        description: Their median interval, shrunk towards the product's.
      - name: due_on
        data_type: date
        description: The latest purchase plus the interval. Null for a durable that they have not repeated.
      - name: status
        data_type: string
        description: >-
          `due` (a probability of 0.15 or more, among the customer's top five), `not_yet`, `lapsed` (three intervals
          without a purchase) or `not_expected` (a durable).
        constraints: [{type: not_null}]
      - name: probability
        data_type: double
        description: >-
          Of a purchase within endcap_next_due_days. Null where the retailer's history is too thin to learn from.
      - name: rank
        data_type: integer
        description: Among the customer's products, likeliest first.
        constraints: [{type: not_null}]

  - name: endcap__need_due
    description: >-
      How likely each contactable customer is to buy soon anything of each need that they have had. A need is a
      subcategory, else a category.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__need_due
          arguments:
            unique: [[retailer, customer_id, rank]]
            holds:
              - probability is null or probability between 0 and 1
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: A known customer who may be contacted.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: The need's category.
      - name: need
        data_type: string
        description: The subcategory, or the category where there is none.
        constraints: [{type: not_null}]
      - name: last_bought_on
        data_type: date
        description: The day of their latest purchase of anything in it.
        constraints: [{type: not_null}]
      - name: status
        data_type: string
        description: >-
          `due` (a probability of 0.15 or more, among the customer's top five needs) or `not_yet`.
        constraints: [{type: not_null}]
      - name: probability
        data_type: double
        description: >-
          Of a purchase within endcap_next_due_days. Null where the retailer's history is too thin to learn from.
      - name: rank
        data_type: integer
        description: Among the customer's needs, likeliest first.
        constraints: [{type: not_null}]
      - name: product_id
        data_type: string
        description: The offerable product of the need that they are likeliest to buy again.
        constraints: [{type: not_null}]
      - name: product_name
        data_type: string
        description: Its name, or its id where it has none.
        constraints: [{type: not_null}]
