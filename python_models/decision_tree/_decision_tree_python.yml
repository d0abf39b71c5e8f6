models:
  - name: int_endcap__tree_nodes
    description: One row per leaf and merge of each tree.
  - name: int_endcap__range_forecasts
    description: One row per product with its forecast, and one more as of a quarter ago if it was then on sale.
  - name: int_endcap__tree_findings
    description: A bundle of pairs, stability, evaluation, branches, walk-away shares, products' kinds and transfers.
  - name: int_endcap__delist_steps
    description: A bundle. `steps` has each product's turn and losses, and `backtest` each ranking's trial.
