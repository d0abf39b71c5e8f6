models:
  - name: int_endcap__upsell_fits
    description: >
      A bundle. `choices` and `blend` are the blend fitted on the choice period, and `carts` the test period's baskets,
      each less one product. `products` and `shoppers` are what the macro reads, once for the live scorer and once for
      each trial.
  - name: int_endcap__upsell_accuracy
    description: Each trial's measures on the test period.
  - name: int_endcap__upsell_lifts
    description: Each variant's intervals and tests.
