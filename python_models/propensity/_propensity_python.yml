version: 2

models:
  - name: int_endcap__propensity_choice
    description: >
      One row per model considered. The one in use has a reason.

  - name: int_endcap__propensity_predictions
    description: >
      One row per live visitor, with the score and the effect of each signal on it.

  - name: int_endcap__propensity_backtest
    description: >
      One row per model and test example, with its score and outcome.

  - name: int_endcap__propensity_measures
    description: >
      One row per model, with its test measures and their intervals.

  - name: int_endcap__propensity_drift
    description: >
      One row per feature, described in training and among up to 50,000 live visitors.

  - name: int_endcap__propensity_study
    description: >
      One row per run of the thesis's experiments.
