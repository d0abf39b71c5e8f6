models:
  - name: int_endcap__upsell_blend
    description: The blend's scales and weights, fitted on the choice period.
  - name: int_endcap__upsell_links
    description: Each product's weights under the scorer in use, from all periods.
  - name: int_endcap__upsell_shoppers
    description: Each shopper's favourite products, from all periods.
  - name: int_endcap__upsell_accuracy
    description: Each scorer's measures on the test period.
  - name: int_endcap__upsell_lifts
    description: Each variant's intervals and tests.
