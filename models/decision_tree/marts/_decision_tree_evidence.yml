models:
  - name: endcap__tree_pairs
    description: >-
      One row per pair of leaves, with the four counts of Yule's Q. They cover the category baskets of the customers who
      bought either item.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: a_item_id
        data_type: string
        constraints: [{type: not_null}]
        description: The item whose id sorts first.
      - name: b_item_id
        data_type: string
        constraints: [{type: not_null}]
        description: The other item.
      - name: baskets_neither
        data_type: bigint
        constraints: [{type: not_null}]
        description: Baskets with neither item (a, in Yule's Q).
      - name: baskets_b_only
        data_type: bigint
        constraints: [{type: not_null}]
        description: Baskets with B alone (b).
      - name: baskets_a_only
        data_type: bigint
        constraints: [{type: not_null}]
        description: Baskets with A alone (c).
      - name: baskets_both
        data_type: bigint
        constraints: [{type: not_null}]
        description: Baskets with both (d).
      - name: shared_customers
        data_type: bigint
        constraints: [{type: not_null}]
        description: Customers who bought both, on any trips.
      - name: switches_a_to_b
        data_type: double
        constraints: [{type: not_null}]
        description: Times that a customer's next trip had B in place of A. Swaps of several items count in part.
      - name: switches_b_to_a
        data_type: double
        constraints: [{type: not_null}]
        description: The same from B to A.
      - name: basket_q
        data_type: double
        constraints: [{type: not_null}]
        description: Yule's Q of the four counts. Near -1, the two are seldom in one basket; basket_q's distance is 1 + Q.
      - name: customer_q
        data_type: double
        constraints: [{type: not_null}]
        description: Yule's Q over customers. Near 1, the same people buy both.
      - name: adjusted_q
        data_type: double
        constraints: [{type: not_null}]
        description: The default's Q, from shared customers and switches. Above 0, they are likelier substitutes than chance.
      - name: is_undefined
        data_type: boolean
        constraints: [{type: not_null}]
        description: Whether basket_q or customer_q was 0 / 0, and so is given as 0.
      - name: is_thin
        data_type: boolean
        constraints: [{type: not_null}]
        description: Whether the four counts sum to less than endcap_tree_min_pair_baskets.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__tree_pairs
          arguments:
            unique: [[tree_id, a_item_id, b_item_id]]
            holds:
              - least(baskets_neither, baskets_b_only, baskets_a_only, baskets_both) >= 0
              - greatest(abs(basket_q), abs(customer_q), abs(adjusted_q)) <= 1
              - abs((1 + basket_q) * baskets_b_only * baskets_a_only - (1 - basket_q) * baskets_neither * baskets_both) <= 1e-6 * (1.0 * baskets_b_only * baskets_a_only + 1.0 * baskets_neither * baskets_both)

  - name: endcap__tree_evaluation
    description: >-
      One row per measure and model, on the switches of the last four weeks in the most bought product trees.
    columns:
      - name: measure
        data_type: string
        constraints: [{type: not_null}]
        description: split_half_agreement (adjusted Rand index), switch_cohesion (Cohen's kappa) or hit_rate_at_5.
      - name: model
        data_type: string
        constraints: [{type: not_null}]
        description: A tree method for the first two; demand_transfer, counted_switches or market_share for the hit rate.
      - name: is_in_use
        data_type: boolean
        constraints: [{type: not_null}]
        description: Whether the other tables come from this model.
      - name: score
        data_type: double
        constraints: [{type: not_null}]
        description: The mean over the trees. Higher is better.
      - name: tree_count
        data_type: int
        constraints: [{type: not_null}]
        description: Trees scored.
      - name: switch_count
        data_type: int
        constraints: [{type: not_null}]
        description: Later switches in them.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__tree_evaluation
          arguments:
            unique: [[measure, model]]
            holds:
              - score between -1 and 1
      - endcap.beats_baseline:
          name: trees_beat_their_baselines
          description: >-
            The trees or the demand transfer did worse than their plain baseline on the latest weeks. See
            endcap__tree_evaluation before acting on them.
          arguments:
            measure: score
            # A tree that puts nearly everything in one cluster agrees with itself, so agreement alone proves nothing.
            in_use: is_in_use and measure <> 'split_half_agreement'
            baseline: model in ('market_share', 'basket_q')
            by: [measure]

  - name: endcap__customer_segments
    description: One row per identified customer with a purchase.
    columns:
      - name: customer_id
        data_type: string
        constraints: [{type: not_null}]
        description: The customer.
      - name: segment
        data_type: string
        description: "The segment that trees use: from the customers input where that gives any, else rfm_segment."
      - name: rfm_segment
        data_type: string
        constraints: [{type: not_null}]
        description: high_value (the three scores sum to 12 or more), mid_value (7 or more) or low_value.
      - name: recency_days
        data_type: int
        description: Whole days from the last purchase to as_of.
      - name: basket_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Baskets with a purchase.
      - name: amount
        data_type: double
        description: Spend, net of returns.
      - name: recency_score
        data_type: int
        constraints: [{type: not_null}]
        description: Fifth of the customers, from 1 to 5 for the most recent.
      - name: frequency_score
        data_type: int
        constraints: [{type: not_null}]
        description: From 1 to 5 for the most baskets.
      - name: monetary_score
        data_type: int
        constraints: [{type: not_null}]
        description: From 1 to 5 for the most spend.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__customer_segments
          arguments:
            unique: [[customer_id]]
            holds:
              - least(recency_score, frequency_score, monetary_score) >= 1
              - greatest(recency_score, frequency_score, monetary_score) <= 5
              - recency_days is null or recency_days >= 0
