models:
  - name: endcap__product_pairs
    description: >
      One row for each ordered pair of products bought together in at least endcap_pair_min_baskets baskets.
      Counts are exact. A product counts once in a basket; cancelled lines and oversized baskets are left out.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__product_pairs
          arguments:
            unique: [[product_id, paired_product_id]]
            holds:
              - product_id <> paired_product_id
              - basket_count > 0 and support > 0 and support <= confidence and confidence <= 1
              - cosine <= 1 and abs(cosine - sqrt(lift * support)) < 1e-9
    columns:
      - name: product_id
        data_type: string
        description: The product in the basket.
        # Compressing the ids takes a quarter of the time to write this table, and most of its bytes are fractions anyway.
        constraints: &uncompressed [{type: custom, expression: using compression uncompressed}]
      - {name: paired_product_id, data_type: string, description: The product bought with it., constraints: *uncompressed}
      - &basket_count {name: basket_count, data_type: bigint, description: Baskets that hold both.}
      - &support {name: support, data_type: double, description: The share of all baskets that hold both.}
      - &confidence {name: confidence, data_type: double, description: "Of the baskets with the first, the share that hold the second."}
      - &lift {name: lift, data_type: double, description: "Baskets with both, over the number expected by chance."}
      - &cosine {name: cosine, data_type: double, description: "Baskets with both, over the geometric mean of the baskets with each."}

  - name: endcap__group_pairs
    description: The measures of endcap__product_pairs for each ordered pair of groups, at each of endcap_pair_levels.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__group_pairs
          arguments:
            unique: [[level, group_name, paired_group_name]]
            holds:
              - group_name <> paired_group_name
              - support > 0 and support <= confidence and confidence <= 1
              - cosine <= 1 and abs(cosine - sqrt(lift * support)) < 1e-9
    columns:
      - {name: level, data_type: string, description: "category, subcategory, brand or supplier."}
      - {name: group_name, data_type: string, description: The group in the basket.}
      - {name: paired_group_name, data_type: string, description: The group bought with it.}
      - *basket_count
      - *support
      - *confidence
      - *lift
      - *cosine

  - name: endcap__bought_together
    description: >
      For each product, the offerable products bought with it more often than by chance, best cosine first,
      up to endcap_upsell_list_length. For tools that cannot call a macro.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__bought_together
          arguments:
            unique: [[product_id, rank]]
    columns:
      - {name: product_id, data_type: string, description: The product in the basket., constraints: [{type: not_null}]}
      - {name: rank, data_type: int, description: "From 1, by cosine."}
      - {name: product_name, data_type: string, description: Its name.}
      - {name: category, data_type: string, description: Its category.}
      - {name: paired_product_id, data_type: string, description: The product bought with it., constraints: [{type: not_null}]}
      - {name: paired_product_name, data_type: string, description: That product's name.}
      - {name: paired_category, data_type: string, description: That product's category.}
      - *basket_count
      - {name: shopper_count, data_type: bigint, description: "Customers with both in a basket, plus such anonymous baskets."}
      - *support
      - *confidence
      - *lift
      - *cosine
