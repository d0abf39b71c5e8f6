models:
  - name: endcap__contacts
    description: >-
      Each contactable person's reasons to be contacted, one row per person and list. Nobody held out of a running
      campaign is here.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__contacts
          arguments:
            unique: [[customer_id, list_name]]
            holds:
              - arm in ('contact', 'holdout')
    columns:
      - name: customer_id
        data_type: string
        description: The customer or visitor.
        constraints: [{type: not_null}]
      - name: list_name
        data_type: string
        description: >-
          `due`, `slipping`, `nudge` or `likely`.
        constraints: [{type: not_null}]
      - name: rank
        data_type: int
        description: From 1 in each list, by score.
        constraints: [{type: not_null}]
      - name: arm
        data_type: string
        description: >-
          `contact` or `holdout`, the same on every list. Send to the first alone.
        constraints: [{type: not_null}]
      - name: reason
        data_type: string
        description: Why, in words.
        constraints: [{type: not_null}]
      - name: score
        data_type: double
        description: >-
          For `due` the products expected to be bought, for `slipping` the spend at risk, for `nudge` the views times
          the log odds ratio, and for `likely` the probability.
      - name: retailer
        data_type: string
        description: Whose products are shown. A customer of two retailers is listed for the one with the higher score.
      - name: brand
        data_type: string
        description: For `nudge`, the brand to show.
      - name: product_ids
        data_type: string[]
        description: The products to show, best first.
      - name: product_names
        data_type: string[]
        description: Their names.

  - name: endcap__campaign_results
    description: Each arm of each campaign against its holdout. One row per campaign, arm and measure.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__campaign_results
          arguments:
            unique: [[campaign, arm, measure]]
            holds:
              - effect is null or (is_finished and effect between ci_low and ci_high)
              - arm = 'holdout' or (verdict is null) = (reason is not null)
    columns:
      - name: campaign
        data_type: string
        description: The campaign.
        constraints: [{type: not_null}]
      - name: arm
        data_type: string
        description: The arm; `holdout` is the control, and has no effect of its own.
        constraints: [{type: not_null}]
      - name: measure
        data_type: string
        description: >-
          `buyers`, `orders`, `spend` where there are amounts, and `margin` where 90% of sales have a cost. All are net
          of returns.
        constraints: [{type: not_null}]
      - name: customer_count
        data_type: bigint
        description: Everyone assigned to the arm, also those who never bought.
        constraints: [{type: not_null}]
      - name: total
        data_type: double
        description: The arm's total, from each customer's sent_at to just before their ends_at.
        constraints: [{type: not_null}]
      - name: per_customer
        data_type: double
        description: The total over customer_count.
        constraints: [{type: not_null}]
      - name: effect
        data_type: double
        description: For one customer, against the holdout. Null where `reason` says why there is none.
      - name: ci_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end.
      - name: total_effect
        data_type: double
        description: >-
          The effect times customer_count: what the arm earned.
      - name: total_ci_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: total_ci_high
        data_type: double
        description: The upper end.
      - name: verdict
        data_type: string
        description: >-
          `gain` or `loss` where the interval leaves out 0, else `unclear`. Null where there is a reason.
      - name: reason
        data_type: string
        description: Why there is no effect or no verdict.
      - name: is_finished
        data_type: boolean
        description: Whether the data reaches the campaign's end.
        constraints: [{type: not_null}]
      - name: differed_before
        data_type: boolean
        description: >-
          Whether the arm's buying in the year before differed from the holdout's by more than chance, at p < 0.001.
      - name: is_adjusted
        data_type: boolean
        description: Whether the effect is adjusted for each customer's earlier spend and orders.
      - name: sent_at
        data_type: timestamp
        description: The campaign's first sending.
        constraints: [{type: not_null}]
      - name: ends_at
        data_type: timestamp
        description: Its last end, not included.
        constraints: [{type: not_null}]
