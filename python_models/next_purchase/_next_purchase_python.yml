models:
  - name: int_endcap__next_backtests
    description: >-
      What the earlier cut-offs teach. At cut-offs 1 and 2, each model's measures. At cut-off 0, a row for each retailer
      and list with the model to use, and the blend's weights as last learned.
  - name: int_endcap__next_lists
    description: The live lists, by key. A row has either a product_key or a category.
