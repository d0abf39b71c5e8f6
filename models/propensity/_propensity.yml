version: 2

models:
  - name: int_endcap__propensity_effects
    description: >
      One row per scored visitor and signal, with the signal's effect on the log-odds.

  - name: int_endcap__propensity_ranks
    description: One row per scored visitor, with their rank and whether they are worth contacting.
