version: 2

models:
  - name: endcap__propensity_evaluation
    description: >
      One row per model and baseline, measured on outcomes that it was neither fitted nor chosen on. Intervals are
      95%, from a bootstrap of visitors.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_evaluation
          arguments:
            unique: [[model]]
            finite: true
            holds:
              - average_precision between 0 and 1
              - roc_auc between 0 and 1
              - average_precision_low <= average_precision_high
              - buyers < visitors
      - endcap.beats_baseline:
          name: propensity_beats_its_baselines
          description: >-
            Propensity did worse than ranking visitors by activity in its test window. See
            endcap__propensity_evaluation before using its audience.
          arguments:
            measure: average_precision
            in_use: is_in_use
            baseline: is_baseline
      - endcap.asserts:
          name: propensity_expected_buyers_match_those_seen
          description: >-
            Propensity expected far more or fewer buyers than there were in its test window, as after a sale. Trust
            its ranking more than its probabilities.
          config: {severity: warn}
          arguments:
            holds:
              - not is_in_use or expected_buyers is null or greatest(buyers, expected_buyers) < 1.5 * least(buyers, expected_buyers) or abs(buyers - expected_buyers) < 3 * sqrt(expected_buyers + 1)
    columns:
      - name: model
        data_type: string
        description: The model or baseline.
        constraints: [{type: not_null}]
      - name: is_in_use
        data_type: boolean
        description: Whether it gives the live scores.
        constraints: [{type: not_null}]
      - name: is_baseline
        data_type: boolean
        description: True for most_active and most_recent.
        constraints: [{type: not_null}]
      - name: split_by
        data_type: string
        description: time, or visitor where the log is too short to train before the test window.
        constraints: [{type: not_null}]
      - name: cutoff_at
        data_type: timestamp
        description: The cut-off of the newest window tested.
        constraints: [{type: not_null}]
      - name: visitors
        data_type: double
        description: Visitors tested, weighted for sampling and for missing days.
        constraints: [{type: not_null}]
      - name: buyers
        data_type: double
        description: Those who bought.
        constraints: [{type: not_null}]
      - name: expected_buyers
        data_type: double
        description: The sum of the probabilities. Null for a plain ranking.
      - name: average_precision
        data_type: double
        description: The mean precision at each buyer in the ranking. Chance gives buyers / visitors.
        constraints: [{type: not_null}]
      - name: average_precision_low
        data_type: double
        description: Its lower bound.
        constraints: [{type: not_null}]
      - name: average_precision_high
        data_type: double
        description: Its upper bound.
        constraints: [{type: not_null}]
      - name: roc_auc
        data_type: double
        description: The chance that a buyer outranks a non-buyer.
        constraints: [{type: not_null}]
      - name: roc_auc_low
        data_type: double
        description: Its lower bound.
        constraints: [{type: not_null}]
      - name: roc_auc_high
        data_type: double
        description: Its upper bound.
        constraints: [{type: not_null}]
      - name: times_baseline
        data_type: double
        description: Average precision over that of most_active.
        constraints: [{type: not_null}]
      - name: times_baseline_low
        data_type: double
        description: Its lower bound. Above 1, the model is clearly ahead.
        constraints: [{type: not_null}]
      - name: times_baseline_high
        data_type: double
        description: Its upper bound.
        constraints: [{type: not_null}]

  - name: endcap__propensity_candidates
    description: >
      One row per model compared on the validation windows. Empty where no comparison was made.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_candidates
          arguments:
            unique: [[model]]
    columns:
      - name: model
        data_type: string
        description: The candidate.
        constraints: [{type: not_null}]
      - name: is_in_use
        data_type: boolean
        description: Whether it was chosen.
        constraints: [{type: not_null}]
      - name: log_loss
        data_type: double
        description: Its mean log loss; lower is better.
        constraints: [{type: not_null}]
      - name: gain
        data_type: double
        description: The log loss of blend less its own.
        constraints: [{type: not_null}]
      - name: gain_standard_error
        data_type: double
        description: A candidate replaces blend when its gain is more than twice this.
        constraints: [{type: not_null}]

  - name: endcap__propensity_gains
    description: >
      One row per model and depth of its test ranking.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_gains
          arguments:
            unique: [[model, top_share]]
            holds:
              - buyer_share between 0 and 1 + 1e-6
              - top_share < 1 or abs(lift - 1) < 1e-4
    columns:
      - name: model
        data_type: string
        description: The model or baseline.
        constraints: [{type: not_null}]
      - name: top_share
        data_type: double
        description: The share of visitors taken from the top.
        constraints: [{type: not_null}]
      - name: is_in_use
        data_type: boolean
        description: Whether it gives the live scores.
        constraints: [{type: not_null}]
      - name: is_baseline
        data_type: boolean
        description: True for most_active and most_recent.
        constraints: [{type: not_null}]
      - name: visitors
        data_type: double
        description: Visitors down to this depth.
        constraints: [{type: not_null}]
      - name: buyers
        data_type: double
        description: Buyers among them.
        constraints: [{type: not_null}]
      - name: buyer_share
        data_type: double
        description: Their share of all buyers.
        constraints: [{type: not_null}]
      - name: lift
        data_type: double
        description: Their rate of buying over everyone's.
        constraints: [{type: not_null}]

  - name: endcap__propensity_calibration
    description: >
      One row per band of the test ranking of the model in use, with predicted beside seen.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_calibration
          arguments:
            unique: [[top_share]]
            holds:
              - mean_probability between 0 and 1
              - buying_rate between buying_rate_low and buying_rate_high
    columns:
      - name: top_share
        data_type: double
        description: The band runs from the previous row's share of the ranking to this one.
        constraints: [{type: not_null}]
      - name: visitors
        data_type: double
        description: Visitors in the band.
        constraints: [{type: not_null}]
      - name: buyers
        data_type: double
        description: Those who bought.
        constraints: [{type: not_null}]
      - name: expected_buyers
        data_type: double
        description: The sum of their probabilities.
        constraints: [{type: not_null}]
      - name: mean_probability
        data_type: double
        description: The predicted rate of buying.
        constraints: [{type: not_null}]
      - name: buying_rate
        data_type: double
        description: The seen rate.
        constraints: [{type: not_null}]
      - name: buying_rate_low
        data_type: double
        description: The lower bound of its 95% Wilson interval.
        constraints: [{type: not_null}]
      - name: buying_rate_high
        data_type: double
        description: The upper bound.
        constraints: [{type: not_null}]

  - name: endcap__propensity_costs
    description: >
      One row per cost of a missed buyer, with what its threshold would have done in the test. Costs are in wasted
      contacts.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_costs
          arguments:
            unique: [[missed_buyer_cost]]
            holds:
              - recall between 0 and 1
              - buyers_reached <= contacts
    columns:
      - name: missed_buyer_cost
        data_type: double
        description: How many wasted contacts are as bad as one missed buyer.
        constraints: [{type: not_null}]
      - name: is_in_use
        data_type: boolean
        description: Whether this is endcap_propensity_missed_buyer_cost.
        constraints: [{type: not_null}]
      - name: threshold
        data_type: double
        description: 1 / (1 + missed_buyer_cost).
        constraints: [{type: not_null}]
      - name: contacts
        data_type: double
        description: Visitors above the threshold.
        constraints: [{type: not_null}]
      - name: buyers_reached
        data_type: double
        description: Buyers above it.
        constraints: [{type: not_null}]
      - name: buyers_missed
        data_type: double
        description: Buyers at or below it.
        constraints: [{type: not_null}]
      - name: precision
        data_type: double
        description: The share of contacts who bought. Null where there are none.
      - name: recall
        data_type: double
        description: The share of buyers reached.
        constraints: [{type: not_null}]
      - name: total_cost
        data_type: double
        description: Wasted contacts plus the cost of the buyers missed.
        constraints: [{type: not_null}]
      - name: cost_of_contacting_all
        data_type: double
        description: The same if everyone is contacted.
        constraints: [{type: not_null}]
      - name: cost_of_contacting_none
        data_type: double
        description: The same if nobody is.
        constraints: [{type: not_null}]
