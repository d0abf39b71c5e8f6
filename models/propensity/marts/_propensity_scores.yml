version: 2

models:
  - name: endcap__propensity_scores
    description: >
      One row per visitor active in the history before as_of, with their chance of buying in the horizon.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_scores
          arguments:
            unique: [[customer_id]]
            holds:
              - not is_calibrated or probability between 0 and 1
              - (probability is not null) = is_calibrated
              - decile between 1 and 10
              - decision in ('contact', 'skip', 'not_contactable')
              - days_since_action > 0
    columns:
      - name: customer_id
        data_type: string
        description: The customer, or the visitor where no customer is linked.
        constraints: [{type: not_null}]
      - name: probability
        data_type: double
        description: The chance of a purchase in the horizon. Null where the ranking is uncalibrated.
      - name: is_calibrated
        data_type: boolean
        description: False where there were too few buyers to fit a model; endcap__propensity_model says why.
        constraints: [{type: not_null}]
      - name: rank
        data_type: bigint
        description: 1 is the likeliest buyer. Ties fall in a fixed random order.
        constraints: [{type: not_null}]
      - name: decile
        data_type: integer
        description: 1 is the likeliest tenth.
        constraints: [{type: not_null}]
      - name: decision
        data_type: string
        description: contact (above the threshold, or in decile 1 if uncalibrated), skip, or not_contactable.
        constraints: [{type: not_null}]
      - name: reason_1
        data_type: string
        description: The signal that raises this score most, against a typical visitor's.
      - name: reason_2
        data_type: string
        description: The next such signal.
      - name: reason_3
        data_type: string
        description: The third such signal.
      - name: held_back_by
        data_type: string
        description: The signal that lowers this score most.
      - name: visits
        data_type: integer
        description: Visits begun in the history.
        constraints: [{type: not_null}]
      - name: views
        data_type: integer
        description: Product views in the history.
        constraints: [{type: not_null}]
      - name: open_carts
        data_type: integer
        description: Additions to the cart in the history with no purchase event since.
        constraints: [{type: not_null}]
      - name: days_since_action
        data_type: double
        description: Days since the visitor last did anything, to the half hour.
        constraints: [{type: not_null}]
      - name: cutoff_at
        data_type: timestamp
        description: The moment scored.
        constraints: [{type: not_null}]

  - name: endcap__propensity_audience
    description: >
      One row per contactable visitor whose decision is contact. Send the campaign to the contact arm only, and keep a
      copy of the table to measure it by.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_audience
          arguments:
            unique: [[customer_id]]
    columns:
      - name: customer_id
        data_type: string
        description: The customer, or the visitor where no customer is linked.
        constraints: [{type: not_null}]
      - name: arm
        data_type: string
        description: contact or holdout. It depends only on the id and endcap_propensity_campaign.
        constraints: [{type: not_null}]
      - name: probability
        data_type: double
        description: The chance of a purchase in the horizon. Null where the ranking is uncalibrated.
      - name: rank
        data_type: bigint
        description: The place among all scored visitors.
        constraints: [{type: not_null}]
      - name: reason_1
        data_type: string
        description: The signal that raises this score most.
      - name: cutoff_at
        data_type: timestamp
        description: The moment scored.
        constraints: [{type: not_null}]

  - name: endcap__propensity_model
    description: >
      One row on the model in use.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_model
          arguments:
            holds:
              - not is_calibrated or threshold between 0 and 1
              - training_buyer_count <= training_row_count
    columns:
      - name: model
        data_type: string
        description: Its name. activity_rule is the uncalibrated ranking.
        constraints: [{type: not_null}]
      - name: is_calibrated
        data_type: boolean
        description: Whether the scores are probabilities.
        constraints: [{type: not_null}]
      - name: reason
        data_type: string
        description: Why this model is in use.
        constraints: [{type: not_null}]
      - name: caution
        data_type: string
        description: Why its probabilities are rough, where the log is short. Otherwise null.
      - name: cutoff_at
        data_type: timestamp
        description: The moment scored, which is as_of.
        constraints: [{type: not_null}]
      - name: history_days
        data_type: integer
        description: The days before the cut-off that the features describe.
        constraints: [{type: not_null}]
      - name: horizon_starts_at
        data_type: timestamp
        description: The start of the period predicted.
        constraints: [{type: not_null}]
      - name: horizon_ends_at
        data_type: timestamp
        description: Its end, which is not part of it.
        constraints: [{type: not_null}]
      - name: missed_buyer_cost
        data_type: double
        description: The setting or, by default, the cost whose threshold gives the audience.
        constraints: [{type: not_null}]
      - name: threshold
        data_type: double
        description: The probability above which a contact is worthwhile.
      - name: scored_count
        data_type: bigint
        description: Visitors scored.
        constraints: [{type: not_null}]
      - name: training_window_count
        data_type: bigint
        description: Windows trained on.
        constraints: [{type: not_null}]
      - name: training_row_count
        data_type: bigint
        description: Visitor-windows trained on, after sampling.
        constraints: [{type: not_null}]
      - name: training_buyer_count
        data_type: bigint
        description: Distinct buyers among them.
        constraints: [{type: not_null}]
      - name: audience_count
        data_type: bigint
        description: The visitors in endcap__propensity_audience, both arms together.
        constraints: [{type: not_null}]
      - name: expected_buyers
        data_type: double
        description: >-
          The sum of their probabilities: how many would buy with no contact.

  - name: endcap__propensity_windows
    description: >
      One row per cut-off and role, including the windows skipped for missing days.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_windows
          arguments:
            unique: [[design, cutoff_at, role]]
            holds:
              - role = 'live' or logged_share between 0 and 1
              - role = 'live' or example_count = 0 or buyers <= visitors
              - role != 'skipped' or example_count = 0
    columns:
      - name: design
        data_type: string
        description: >-
          `in_use` for the visitors' scores, `outlook` for the customers', or one of the thesis's three.
        constraints: [{type: not_null}]
      - name: cutoff_at
        data_type: timestamp
        description: Features use only what came before this moment.
        constraints: [{type: not_null}]
      - name: role
        data_type: string
        description: live, test, training or skipped. The test window is also a training window of the live model.
        constraints: [{type: not_null}]
      - name: history_days
        data_type: integer
        description: The length of the history; 0 for the outlook, which reads all of it.
        constraints: [{type: not_null}]
      - name: horizon_starts_at
        data_type: timestamp
        description: The start of the period in which a purchase counts.
        constraints: [{type: not_null}]
      - name: horizon_ends_at
        data_type: timestamp
        description: Its end, which is not part of it.
        constraints: [{type: not_null}]
      - name: logged_share
        data_type: double
        description: The share of the horizon that the log covers. Null for the live window.
      - name: example_count
        data_type: bigint
        description: Visitors in the sample.
        constraints: [{type: not_null}]
      - name: visitors
        data_type: double
        description: Active visitors, estimated from the sample.
      - name: buyers
        data_type: double
        description: Those of them seen to buy, estimated from the sample.
