models:
  - name: int_endcap__tree_attributes
    description: One row per leaf and attribute that it has a value for.
  - name: int_endcap__range_products
    description: One row per product, with whether it is on sale, and what a unit of its demand is worth.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__range_products
          arguments:
            unique: [[product_key]]
            holds:
              - worth = 1 or (measure = 'margin' and isfinite(worth))
  - name: int_endcap__tree_shelves
    description: One row per tree and item that is a leaf, is on sale or was a quarter ago, with its weekly demand.
  - name: int_endcap__range_review
    description: One row per product under review, with its facts, its forecast and its turn.
