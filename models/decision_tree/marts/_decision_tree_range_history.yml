models:
  - name: endcap__delist_evaluation
    description: >-
      The review as it stood 12 weeks ago, against what sold since. One row for the forecast and one for each plain
      sort. Empty with under 20 weeks of sales.
    columns:
      - name: model
        data_type: string
        constraints: [{type: not_null}]
        description: >-
          `forecast`, or a sort by the sales of `recent_weeks`, of the `whole_history` or a week `since_first_sale`.
      - name: sets_rank
        data_type: boolean
        constraints: [{type: not_null}]
        description: Whether today's ranking follows it, as its cut lost least.
      - name: sets_value
        data_type: boolean
        constraints: [{type: not_null}]
        description: Whether today's weekly values are its own, as its deviance was lowest.
      - name: product_count
        data_type: int
        constraints: [{type: not_null}]
        description: Products then on sale.
      - name: cut_count
        data_type: int
        constraints: [{type: not_null}]
        description: Those in the first fifth of their category's ranking.
      - name: stated_weekly_value
        data_type: double
        constraints: [{type: not_null}]
        description: What it said that they would sell a week.
      - name: later_weekly_value
        data_type: double
        constraints: [{type: not_null}]
        description: What they sold a week.
      - name: later_weekly_loss
        data_type: double
        constraints: [{type: not_null}]
        description: What dropping them would have lost of that, once shoppers switched.
      - name: deviance
        data_type: double
        constraints: [{type: not_null}]
        description: Mean Poisson deviance of its forecast over all the products. Lower is better.
      - name: interval_coverage
        data_type: double
        description: >-
          The share of products whose later sales were inside the 90% interval, for the model that sets the values.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__delist_evaluation
          arguments:
            unique: [[model]]
            finite: true
            holds:
              - cut_count <= product_count
              - sets_value = (interval_coverage is not null)

  - name: endcap__range_departures
    description: >-
      One row per product that sold for 12 weeks or more, and has since missed 30 sales over 8 weeks or more.
    columns:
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
      - name: left_as
        data_type: string
        constraints: [{type: not_null}]
        description: "`replaced`, `season_ended` or `delisted`. Only the last are used to fit the walk-away share."
      - name: successor_id
        data_type: string
        description: The new product of the same kind and maker that replaced it.
      - name: successor_name
        data_type: string
        description: That product's name.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__range_departures
          arguments:
            unique: [[product_id]]
            holds:
              - (left_as = 'replaced') = (successor_id is not null)
