models:
  - name: int_endcap__campaign_effects
    description: One row per arm and measure, with its total and, where there is a holdout, its effect.
