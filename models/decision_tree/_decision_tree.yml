models:
  - name: int_endcap__tree_leaves
    description: One row per leaf, with whether it is on sale.
  - name: int_endcap__tree_attributes
    description: One row per leaf and attribute that it has a value for.
  - name: int_endcap__tree_shelves
    description: One row per product under review, with its weekly demand and what a unit of that demand is worth.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__tree_shelves
          arguments:
            holds:
              - weekly_demand >= 0
              - worth = 1 or (measure = 'margin' and isfinite(worth))
