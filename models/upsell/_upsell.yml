models:
  - name: int_endcap__upsell_trial_offers
    description: One row per trial and test cart, with the product hidden from it and those offered for the rest.
