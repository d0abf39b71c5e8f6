models:
  - name: int_endcap__next_fits
    description: >-
      A bundle. `scores` has each model's measures at the earlier cut-offs. `products`, `categories` and `visitors` are
      the live lists, and `due_products` and `due_needs` each customer's chances, all by key.
