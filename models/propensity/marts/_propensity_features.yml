version: 2

models:
  - name: endcap__propensity_importance
    description: >
      One row per signal, a group of related features, with how much it moves the live scores.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_importance
          arguments:
            unique: [[signal]]
            holds:
              - importance is null or importance between 0 and 1
    columns:
      - name: signal
        data_type: string
        description: The group of features.
        constraints: [{type: not_null}]
      - name: importance
        data_type: double
        description: Its share of the absolute effects on the log-odds, with visitors weighted by probability.
      - name: mean_effect
        data_type: double
        description: Its mean effect on the log-odds against a typical visitor's values, weighted alike.
      - name: top_decile_lead_count
        data_type: bigint
        description: Visitors in decile 1 whose first reason it is.
        constraints: [{type: not_null}]

  - name: endcap__propensity_features
    description: >
      One row per feature of the default models, with how well it tells buyers apart alone and how far it has moved
      since training.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_features
          arguments:
            unique: [[feature]]
            finite: true
      - endcap.asserts:
          name: propensity_features_have_not_drifted
          description: >-
            Visitors behave differently now than in propensity's training windows. See endcap__propensity_features,
            and check that the site's tracking has not changed.
          config: {severity: warn}
          arguments:
            holds:
              - has_drifted is not true
    columns:
      - name: feature
        data_type: string
        description: The column of int_endcap__propensity_features.
        constraints: [{type: not_null}]
      - name: signal
        data_type: string
        description: The group that it belongs to.
        constraints: [{type: not_null}]
      - name: buyer_mean
        data_type: double
        description: Its mean among past buyers.
        constraints: [{type: not_null}]
      - name: non_buyer_mean
        data_type: double
        description: Its mean among past non-buyers.
        constraints: [{type: not_null}]
      - name: roc_auc
        data_type: double
        description: The ROC AUC of this feature alone. Under 0.5, lower values mean buying.
        constraints: [{type: not_null}]
      - name: training_mean
        data_type: double
        description: Its mean in training, with recent windows weighing more.
        constraints: [{type: not_null}]
      - name: live_mean
        data_type: double
        description: Its mean among the visitors scored.
        constraints: [{type: not_null}]
      - name: stability_index
        data_type: double
        description: The population stability index between those two.
        constraints: [{type: not_null}]
      - name: has_drifted
        data_type: boolean
        description: The index is over endcap_propensity_max_drift, or a rare action has vanished or appeared.
        constraints: [{type: not_null}]

  - name: endcap__propensity_study
    description: >
      The experiments of Silva (2014), with the default model beside them. One row per window shape, split, model,
      feature set and cost. Empty unless endcap_propensity_study is true. Counts are visitor-windows, weighted back to
      the population.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__propensity_study
          arguments:
            unique: [[design, split_by, model, feature_set, missed_buyer_cost]]
            holds:
              - mcc is null or abs(mcc) <= 1 + 1e-9
              - roc_auc is null or roc_auc between 0 and 1
    columns:
      - name: design
        data_type: string
        description: thesis_1 (2 weeks, 1 hour, 1 week), thesis_2 (4, 2, 2) or thesis_3 (8, 4, 4).
        constraints: [{type: not_null}]
      - name: split_by
        data_type: string
        description: visitor (two thirds train, as published) or time.
        constraints: [{type: not_null}]
      - name: model
        data_type: string
        description: One of the thesis's four, or blend.
        constraints: [{type: not_null}]
      - name: feature_set
        data_type: string
        description: totals, recent (adds the last 72 hours), all (adds hours and weekdays), selected, or default.
        constraints: [{type: not_null}]
      - name: missed_buyer_cost
        data_type: double
        description: A visitor is called a buyer above a probability of 1 / (1 + this).
        constraints: [{type: not_null}]
      - name: true_positives
        data_type: double
        description: Buyers called buyers.
        constraints: [{type: not_null}]
      - name: false_positives
        data_type: double
        description: Non-buyers called buyers.
        constraints: [{type: not_null}]
      - name: false_negatives
        data_type: double
        description: Buyers called non-buyers.
        constraints: [{type: not_null}]
      - name: true_negatives
        data_type: double
        description: Non-buyers called non-buyers.
        constraints: [{type: not_null}]
      - name: precision
        data_type: double
        description: The share of those called buyers who bought; 0 where nobody is.
        constraints: [{type: not_null}]
      - name: recall
        data_type: double
        description: The share of buyers found.
        constraints: [{type: not_null}]
      - name: f_measure
        data_type: double
        description: The harmonic mean of precision and recall.
        constraints: [{type: not_null}]
      - name: mcc
        data_type: double
        description: Matthews' correlation coefficient.
        constraints: [{type: not_null}]
      - name: roc_auc
        data_type: double
        description: The area under the ROC curve, which no cost changes.
        constraints: [{type: not_null}]
      - name: average_precision
        data_type: double
        description: The area under the precision-recall curve, which no cost changes.
        constraints: [{type: not_null}]
      - name: features
        data_type: string
        description: The features used.
        constraints: [{type: not_null}]
