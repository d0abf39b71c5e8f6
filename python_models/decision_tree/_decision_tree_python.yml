models:
  - name: int_endcap__tree_nodes
    description: One row per leaf and merge of each tree, with its cluster.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__tree_nodes
          arguments:
            unique: [[tree_key, node_index]]
  - name: int_endcap__tree_pair_scores
    description: One row per pair of leaves, with its counts, its switches and three forms of Yule's Q.
  - name: int_endcap__tree_stability
    description: One row per cluster, and one with a null cluster per tree, from resampled customers.
  - name: int_endcap__tree_branches
    description: One row per main branch, with the attributes that best tell its sides apart.
  - name: int_endcap__tree_evaluation
    description: One row per measure and model, scored on the last four weeks.
  - name: int_endcap__tree_walk_away
    description: One row per tree, with its walk-away share and where that comes from.
  - name: int_endcap__tree_transfers
    description: One row per leaf and destination of its demand.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__tree_transfers
          arguments:
            finite: true
  - name: int_endcap__delist_steps
    description: One row per product under review, with its turn to go and its outcome under the user's own list.
