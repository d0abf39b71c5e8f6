models:
  - name: endcap__customer_outlook
    description: One row per retailer and known customer with a dated purchase, looking endcap_outlook_days ahead.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__customer_outlook
          arguments:
            unique: [[retailer, customer_id]]
            holds:
              - probability between 0 and 1
              - coalesce(least(expected_spend, spend_at_risk), 0) >= 0
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: customer_id
        data_type: string
        description: The customer.
        constraints: [{type: not_null}]
      - name: probability
        data_type: double
        description: Of at least one purchase in those days.
        constraints: [{type: not_null}]
      - name: expected_spend
        data_type: double
        description: In those days, net of returns. Null where the till lines have no amounts.
      - name: status
        data_type: string
        description: >-
          `new`, `steady`, `slipping` or `lapsed`, against the customer's own usual pace.
        constraints: [{type: not_null}]
      - name: spend_at_risk
        data_type: double
        description: For a slipping or lapsed customer, usual_spend less expected_spend; otherwise 0.
      - name: reason
        data_type: string
        description: The facts behind the status, in words.
        constraints: [{type: not_null}]
      - name: usual_spend
        data_type: double
        description: What they spent in as many days, on average, up to their last purchase.
      - name: usual_gap_days
        data_type: double
        description: Their mean gap between visits, with one of the shop's typical gaps added.
        constraints: [{type: not_null}]
      - name: last_bought_on
        data_type: date
        description: The day of their latest purchase.
        constraints: [{type: not_null}]
      - name: visit_count
        data_type: integer
        description: The days on which they have bought.
        constraints: [{type: not_null}]
      - name: is_contactable
        data_type: boolean
        description: False for anyone who has opted out. They have an outlook, and are on no list.
        constraints: [{type: not_null}]
      - name: model
        data_type: string
        description: The model behind the probability.
        constraints: [{type: not_null}]

  - name: endcap__outlook_evaluation
    description: >-
      Each model of the outlook on the newest whole window, which it had not seen. One row per retailer and model.
    data_tests:
      - endcap.beats_baseline:
          name: outlook_beats_its_baseline
          description: >-
            The customer outlook did over 2% worse than BG/NBD on the latest weeks. See endcap__outlook_evaluation. After
            a sale or a change of season, trust its ranking more than its totals.
          arguments:
            measure: "-log_loss * if(is_in_use, 1, 1.02)"
            in_use: is_in_use
            baseline: model = 'bg_nbd'
            by: [retailer]
    columns:
      - name: retailer
        data_type: string
        description: The retailer.
        constraints: [{type: not_null}]
      - name: model
        data_type: string
        description: >-
          The model, or the baseline `bg_nbd`. Unless it is in use, the baseline's spend is the plain rule: the pace of
          the last 12 weeks.
        constraints: [{type: not_null}]
      - name: is_in_use
        data_type: boolean
        description: Whether endcap__customer_outlook comes from it.
        constraints: [{type: not_null}]
      - name: split_by
        data_type: string
        description: >-
          `time`; or `visitor`, other customers in the same windows, where the history is too short.
        constraints: [{type: not_null}]
      - name: cutoff_at
        data_type: timestamp
        description: When the test window begins.
        constraints: [{type: not_null}]
      - name: customers
        data_type: double
        description: Those known by then, estimated from a sample in a large shop.
        constraints: [{type: not_null}]
      - name: buyers
        data_type: double
        description: Those of them who bought in the window.
        constraints: [{type: not_null}]
      - name: expected_buyers
        data_type: double
        description: The sum of the probabilities.
        constraints: [{type: not_null}]
      - name: log_loss
        data_type: double
        description: Of the probabilities. Lower is better.
        constraints: [{type: not_null}]
      - name: average_precision
        data_type: double
        description: Of the ranking by probability.
        constraints: [{type: not_null}]
      - name: average_precision_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: average_precision_high
        data_type: double
        description: The upper end.
      - name: roc_auc
        data_type: double
        description: Of the same ranking.
        constraints: [{type: not_null}]
      - name: roc_auc_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: roc_auc_high
        data_type: double
        description: The upper end.
      - name: spend
        data_type: double
        description: What they spent in the window.
        constraints: [{type: not_null}]
      - name: expected_spend
        data_type: double
        description: The sum of the expected spends.
        constraints: [{type: not_null}]
      - name: spend_error
        data_type: double
        description: The mean absolute error of a customer's spend.
        constraints: [{type: not_null}]
      - name: shortfall_found
        data_type: double
        description: >-
          Of all that customers fell short of their usual spend, the share from the tenth expected to fall most.
