models:
  - name: endcap__next_purchases
    description: Three ranked lists of products for each contactable customer of each retailer.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__next_purchases
          arguments:
            unique: [[retailer, customer_id, list_name, rank], [retailer, customer_id, list_name, product_id]]
            finite: true
            holds:
              - list_name in ('next_basket', 'buy_again', 'discover')
              - score >= 0
              - list_name <> 'discover' or is_new
              - list_name <> 'buy_again' or not is_new
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: >-
          A known customer who may be contacted or, in `next_basket`, a visitor who has looked at products and not yet
          bought.
        constraints: [{type: not_null}]
      - name: list_name
        data_type: string
        description: >-
          `next_basket` (anything), `buy_again` (bought before) or `discover` (never bought at this retailer).
        constraints: [{type: not_null}]
      - name: rank
        data_type: integer
        description: The place in the list, from 1.
        constraints: [{type: not_null}]
      - name: product_id
        data_type: string
        description: The product.
        constraints: [{type: not_null}]
      - name: product_name
        data_type: string
        description: Its name, or its id where it has none.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: Its category, if it has one.
      - name: score
        data_type: double
        description: The model's score, comparable only within one list. Items that merely fill the list up score 0.
        constraints: [{type: not_null}]
      - name: is_new
        data_type: boolean
        description: Whether the customer has never bought the product at this retailer.
        constraints: [{type: not_null}]
      - name: reason
        data_type: string
        description: Why the product is listed, in a few words.
        constraints: [{type: not_null}]
      - name: model
        data_type: string
        description: The model that made the list.
        constraints: [{type: not_null}]

  - name: endcap__next_categories
    description: The same three lists, of categories. Empty where products have no categories.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__next_categories
          arguments:
            unique: [[retailer, customer_id, list_name, rank]]
            finite: true
            holds:
              - list_name in ('next_basket', 'buy_again', 'discover')
              - score >= 0
              - list_name <> 'discover' or is_new
              - list_name <> 'buy_again' or not is_new
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: A known customer who may be contacted.
        constraints: [{type: not_null}]
      - name: list_name
        data_type: string
        description: >-
          `next_basket` (anything), `buy_again` (bought before) or `discover` (never bought at this retailer).
        constraints: [{type: not_null}]
      - name: rank
        data_type: integer
        description: The place in the list, from 1.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: The category.
        constraints: [{type: not_null}]
      - name: score
        data_type: double
        description: The model's score, comparable only within one list. Items that merely fill the list up score 0.
        constraints: [{type: not_null}]
      - name: is_new
        data_type: boolean
        description: Whether the customer has never bought in the category at this retailer.
        constraints: [{type: not_null}]
      - name: model
        data_type: string
        description: The model that made the list.
        constraints: [{type: not_null}]

  - name: endcap__next_fallbacks
    description: What to offer an unknown customer; a list for each retailer and region.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__next_fallbacks
          arguments:
            unique: [[retailer, region, rank]]
            holds:
              - rank >= 1
              - score >= 0
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: region
        data_type: string
        description: The region, or null for the whole retailer. A thin region has its retailer's list.
      - name: rank
        data_type: integer
        description: The place in the list, from 1.
        constraints: [{type: not_null}]
      - name: product_id
        data_type: string
        description: The product.
        constraints: [{type: not_null}]
      - name: product_name
        data_type: string
        description: Its name, or its id where it has none.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: Its category, if it has one.
      - name: score
        data_type: double
        description: Baskets with the product, each halving in weight every 28 days.
        constraints: [{type: not_null}]
      - name: reason
        data_type: string
        description: Why the product is listed.
        constraints: [{type: not_null}]

  - name: endcap__next_evaluation
    description: >-
      How well each model foresaw each sampled customer's first basket after a cut-off. One row for each retailer,
      period, level, list and model.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__next_evaluation
          arguments:
            unique: [[retailer, period, level, list_name, model]]
            holds:
              - customer_count > 0
              - precision between 0 and 1 + 1e-9
              - recall between 0 and 1 + 1e-9
              - ndcg between 0 and 1 + 1e-9
              - hit_rate between 0 and 1 + 1e-9
              - auc is null or auc between 0 and 1 + 1e-9
              - customer_count = 1 or ndcg between ndcg_ci_low and ndcg_ci_high + 1e-9
              - hit_rate >= recall - 1e-9
      - endcap.beats_baseline:
          name: next_purchase_beats_baselines
          description: >-
            A next-purchase list did worse than a plain baseline on the latest weeks. See endcap__next_evaluation;
            endcap_next_model chooses another model.
          arguments:
            measure: ndcg
            in_use: is_in_use and period = 'test' and level = 'product'
            baseline: is_baseline and period = 'test' and level = 'product'
            by: [retailer, list_name]
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: period
        data_type: string
        description: "`validation`, on which the model is chosen, or the later `test`, which is the one to quote."
        constraints: [{type: not_null}]
      - name: level
        data_type: string
        description: >-
          `product`, `category` or, for `due`, `need`.
        constraints: [{type: not_null}]
      - name: list_name
        data_type: string
        description: >-
          `next_basket`, `buy_again`, `discover`; `due`, what a customer buys again within endcap_next_due_days; or
          `first_basket`, that of a visitor who had not bought.
        constraints: [{type: not_null}]
      - name: model
        data_type: string
        description: The model or baseline.
        constraints: [{type: not_null}]
      - name: cutoff_at
        data_type: timestamp
        description: The models saw nothing from this moment on.
        constraints: [{type: not_null}]
      - name: horizon_days
        data_type: integer
        description: The basket had to come within this many days.
        constraints: [{type: not_null}]
      - name: k
        data_type: integer
        description: The length of the lists.
        constraints: [{type: not_null}]
      - name: is_in_use
        data_type: boolean
        description: Whether this model makes the live list.
        constraints: [{type: not_null}]
      - name: is_baseline
        data_type: boolean
        description: True for `popular` and `personal_frequency`.
        constraints: [{type: not_null}]
      - name: precision
        data_type: double
        description: Hits in the first k places, over k.
        constraints: [{type: not_null}]
      - name: precision_ci_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: precision_ci_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: recall
        data_type: double
        description: Hits in the first k places, over the basket's items.
        constraints: [{type: not_null}]
      - name: recall_ci_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: recall_ci_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: ndcg
        data_type: double
        description: Discounted gain of the first k places, over that of a perfect list.
        constraints: [{type: not_null}]
      - name: ndcg_ci_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: ndcg_ci_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: hit_rate
        data_type: double
        description: The share of customers with a hit in the first k places.
        constraints: [{type: not_null}]
      - name: hit_rate_ci_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: hit_rate_ci_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: auc
        data_type: double
        description: The chance that a bought item ranks above another; items past place 50 tie for last.
      - name: auc_ci_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: auc_ci_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: customer_count
        data_type: integer
        description: Customers whose basket held an item of the kind; each measure is a mean over them.
        constraints: [{type: not_null}]
      - name: average_precision
        data_type: double
        description: >-
          For `due`: over all customers' products together, as a campaign would rank them.
      - name: expected_count
        data_type: double
        description: >-
          For `due`: the sum of the probabilities of those scored.
      - name: bought_count
        data_type: bigint
        description: >-
          For `due`: how many of them were bought in time.
