models:
  - name: endcap__tree_clusters
    description: One row per cluster of each tree.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: cluster_id
        data_type: int
        constraints: [{type: not_null}]
        description: From 1 on the left.
      - name: label
        data_type: string
        description: Up to two attribute values that most of its items have and that set it apart; null if there are none.
      - name: top_item_name
        data_type: string
        constraints: [{type: not_null}]
        description: Its item with the most buyers.
      - name: item_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Its leaves.
      - name: quantity
        data_type: double
        constraints: [{type: not_null}]
        description: Units of them that identified customers bought.
      - name: stability
        data_type: double
        description: Overlap (Jaccard, 0 to 1) of its best matches in the trees of two halves of the customers.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__tree_clusters
          arguments:
            unique: [[tree_id, cluster_id]]
            holds:
              - stability is null or stability between 0 and 1

  - name: endcap__tree_branches
    description: One row per main branch, with the attribute that best tells its sides apart.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: step
        data_type: int
        constraints: [{type: not_null}]
        description: The branch's merge in endcap__tree_merges.
      - name: left_item_count
        data_type: int
        constraints: [{type: not_null}]
        description: Leaves on the left.
      - name: right_item_count
        data_type: int
        constraints: [{type: not_null}]
        description: Leaves on the right.
      - name: is_explained
        data_type: boolean
        constraints: [{type: not_null}]
        description: Whether the attribute tells the sides apart well, and better than luck would.
      - name: description
        data_type: string
        constraints: [{type: not_null}]
        description: The branch in words.
      - name: attribute
        data_type: string
        description: The best attribute, even where it explains nothing. Null where none varies.
      - name: left_values
        data_type: string
        description: Its commonest values on the left.
      - name: right_values
        data_type: string
        description: Its commonest values on the right.
      - name: score
        data_type: double
        description: "Adjusted R squared of side on attribute: 1 is a clean split, 0 is chance."
      - name: p_value
        data_type: double
        description: The share of shuffles of the sides that score as high.
      - name: second_attribute
        data_type: string
        description: The next best attribute.
      - name: second_score
        data_type: double
        description: Its score.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__tree_branches
          arguments:
            unique: [[tree_id, step]]
            holds:
              - attribute is null or score <= 1.000001
              - second_attribute is null or second_score <= score
              - p_value is null or p_value between 0 and 1
              - not is_explained or attribute is not null
