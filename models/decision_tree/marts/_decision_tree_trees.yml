models:
  - name: endcap__trees
    description: One row per category, level and segment, whether or not its tree could be built.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: category
        data_type: string
        constraints: [{type: not_null}]
        description: The category. A tree at the level `category` has `(all categories)`.
      - name: is_derived
        data_type: boolean
        constraints: [{type: not_null}]
        description: Whether the category is a group derived from names and behaviour, for products that have none.
      - name: level
        data_type: string
        constraints: [{type: not_null}]
        description: "What the leaves are: product, brand, supplier, subcategory or category."
      - name: segment
        data_type: string
        constraints: [{type: not_null}]
        description: The customer segment, or `all`.
      - name: method
        data_type: string
        constraints: [{type: not_null}]
        description: "The distance in use: adjusted_q, customer_q or basket_q."
      - name: status
        data_type: string
        constraints: [{type: not_null}]
        description: "`built`, `thin` (built on too little data to trust) or `not_built`."
      - name: use_tree_id
        data_type: string
        description: "The tree to read: this one, or that of all customers where a segment is thin. Null if there is none."
      - name: note
        data_type: string
        description: Why the tree is missing, thin, unstable, unexplained, cut short or sampled.
      - name: item_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Leaves in the tree.
      - name: items_left_out
        data_type: bigint
        constraints: [{type: not_null}]
        description: Items bought in the category that are not leaves.
      - name: customer_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Customers whose purchases grew the tree.
      - name: multi_item_customer_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Those who bought at least two different items, who carry the evidence.
      - name: cluster_count
        data_type: int
        description: Clusters in the tree.
      - name: stability
        data_type: double
        description: "Adjusted Rand index of the clusters from two halves of the customers: 1 is the same, 0 is chance."
      - name: decision_order
        data_type: string
        description: >-
          The attributes that explain the branches, largest branch first, as in `brand, then size`. Null for an unstable
          tree.
      - name: walk_away_share
        data_type: double
        description: >-
          The share of a delisted item's demand that leaves the category, at average loyalty and with plenty of its kind
          left.
      - name: walk_away_low
        data_type: double
        description: The low end of a 95% interval for a fitted share.
      - name: walk_away_high
        data_type: double
        description: The high end.
      - name: walk_away_source
        data_type: string
        description: "`fitted_category`, `fitted_shop` (on all categories together) or `setting`."
      - name: walk_away_standard_error
        data_type: double
        description: Of a fitted share.
      - name: walk_away_exit_count
        data_type: int
        description: The items that left the shelf behind a fitted share.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__trees
          arguments:
            unique: [[tree_id]]
            holds:
              - status in ('built', 'thin', 'not_built')
              - status = 'built' or note is not null
              - (status = 'not_built') = (cluster_count is null)
              - status = 'not_built' or cluster_count between 1 and item_count
              - multi_item_customer_count <= customer_count
              - stability is null or stability between -1 and 1
              - status = 'not_built' or walk_away_share between 0 and 1

  - name: endcap__tree_items
    description: One row per leaf of each tree.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: item_id
        data_type: string
        constraints: [{type: not_null}]
        description: A product id, or the name of a brand, supplier, subcategory or category.
      - name: item_name
        data_type: string
        constraints: [{type: not_null}]
        description: The product's name, or the id again.
      - name: category
        data_type: string
        constraints: [{type: not_null}]
        description: The tree's category.
      - name: level
        data_type: string
        constraints: [{type: not_null}]
        description: What the leaves are.
      - name: segment
        data_type: string
        constraints: [{type: not_null}]
        description: The customer segment, or `all`.
      - name: leaf_index
        data_type: int
        constraints: [{type: not_null}]
        description: The leaf's number in endcap__tree_merges, from 0.
      - name: leaf_position
        data_type: int
        constraints: [{type: not_null}]
        description: Its place in the dendrogram, from 0 on the left.
      - name: cluster_id
        data_type: int
        constraints: [{type: not_null}]
        description: Its cluster, from 1 on the left.
      - name: customer_count
        data_type: bigint
        constraints: [{type: not_null}]
        description: Identified customers who bought it.
      - name: quantity
        data_type: double
        constraints: [{type: not_null}]
        description: Units that they bought.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__tree_items
          arguments:
            unique: [[tree_id, item_id], [tree_id, leaf_position]]
            refers_to:
              tree_id: int_endcap__tree_candidates

  - name: endcap__tree_merges
    description: One row per merge. In order of step, left_index to item_count are SciPy's linkage matrix.
    columns:
      - name: tree_id
        data_type: string
        constraints: [{type: not_null}]
        description: The tree, as `level | segment | category`.
      - name: step
        data_type: int
        constraints: [{type: not_null}]
        description: From 0. In a tree of n leaves, the merge makes node n + step.
      - name: left_index
        data_type: int
        constraints: [{type: not_null}]
        description: The node on the left; under n, a leaf_index.
      - name: right_index
        data_type: int
        constraints: [{type: not_null}]
        description: The node on the right.
      - name: distance
        data_type: double
        constraints: [{type: not_null}]
        description: The mean distance between the items of the two sides, from 0 to 2.
      - name: item_count
        data_type: int
        constraints: [{type: not_null}]
        description: Leaves under the merge.
      - name: cluster_id
        data_type: int
        description: The cluster that holds both sides; null for a merge between clusters.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__tree_merges
          arguments:
            unique: [[tree_id, step]]
            holds:
              - distance between 0 and 2.000001
              - left_index < right_index
              - item_count between 2 and step + 2
