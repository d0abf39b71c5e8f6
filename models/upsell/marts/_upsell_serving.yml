models:
  - name: endcap__upsell_products
    description: One row for each product, with all that the macro endcap_upsell needs of it. Building it stores the macro.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__upsell_products
          arguments:
            finite: true
            holds:
              - recent_share between 0 and 1 + 1e-9
              - len(links) <= 2 * {{ var('endcap_upsell_neighbours', none) or 100 }} + 20
              - len(tastes) <= {{ var('endcap_upsell_neighbours', none) or 100 }}
              - "len(list_filter(links, lambda link: not isfinite(link.weight) or link.product_key = product_key)) = 0"
    columns:
      # The key's index is what lets the macro fetch a cart's rows without a scan.
      # Every call scans ids and names, which is faster uncompressed.
      - name: product_id
        data_type: string
        description: The product.
        constraints: [{type: primary_key}, &uncompressed {type: custom, expression: using compression uncompressed}]
      - {name: product_key, data_type: int, description: Its number within this build., constraints: [{type: not_null}]}
      - {name: product_name, data_type: string, description: Its name., constraints: [*uncompressed]}
      - {name: category, data_type: string, description: Its category.}
      - {name: is_offerable, data_type: boolean, description: "Available or still selling, and on no never-offer list."}
      - {name: recent_share, data_type: double, description: "The share of baskets that hold it, with a half-life of two weeks."}
      - {name: typical_amount, data_type: double, description: The median spent on it in a recent basket.}
      - {name: best_seller_rank, data_type: int, description: "From 1, by recent_share; offerable products first."}
      - {name: revenue_rank, data_type: int, description: "From 1, by recent_share times typical_amount; offerable products first."}
      - {name: sales_level, data_type: float, description: "The logarithm of its weighted sales, a factor in the blend."}
      - {name: base_utility, data_type: double, description: The part of the blend that is the same for every cart.}
      - name: links
        data_type: struct(product_key integer, signal integer, weight float)[]
        description: The weights it gives to other products. The blend's signals are 1 together, 2 regression and 3 alike.
      - name: tastes
        data_type: struct(shopper_key integer, evidence float, dilution float)[]
        description: The shoppers of whom it is most typical.
      - name: restricted_kind
        data_type: string
        description: Where it goes only to a cart that holds its kind, that kind.
      - name: best_seller_place
        data_type: int
        description: As best_seller_rank, among the products of its restricted_kind.
      - name: revenue_place
        data_type: int
        description: As revenue_rank, among the products of its restricted_kind.
      - name: need_key
        data_type: int
        description: A number that it shares with its substitutes.
      - name: complements
        data_type: int[]
        description: The keys of up to 20 products of other needs that it makes clearly likelier.

  - name: endcap__upsell_shoppers
    description: One row for each shopper whom the blend can match to a cart. It holds no customer id.
    columns:
      - {name: shopper_key, data_type: int, description: A number that means nothing outside these tables., constraints: [{type: primary_key}]}
      - {name: favourites, data_type: "struct(product_key integer, weight float)[]", description: The products they buy most.}

  - name: endcap__upsell_choices
    description: The blend that this shop's choice period gave. One row for each number in it.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__upsell_choices
          arguments:
            holds:
              - isfinite(value)
              - kind = 'weight' or value > 0
    columns:
      - {name: position, data_type: int, description: The row's place in the formula.}
      - {name: kind, data_type: string, description: "scale: a signal enters as ln(1 + signal / scale). weight: a term's coefficient."}
      - {name: term, data_type: string, description: "A signal, a product of two factors, or a fact about the product."}
      - {name: value, data_type: double, description: The number chosen., constraints: [{type: not_null}]}
      - {name: cart_count, data_type: int, description: "Carts it was chosen on. 0 means too few, so these are the starting values."}

  - name: endcap__upsell_stores
    description: One row for each product that a store sold within endcap_unsold_days of its latest sale.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__upsell_stores
          arguments:
            unique: [[store_id, product_key]]
    columns:
      - {name: store_id, data_type: string, description: "The store; `retailer|store` where several retailers use its id."}
      - {name: product_key, data_type: int, description: "The product, as in endcap__upsell_products."}

  - name: endcap__upsell_rules
    description: The expert rules in use. One row for each category that a rule needs in the cart.
    columns:
      - {name: rule_id, data_type: string, description: The rule., constraints: [{type: not_null}]}
      - {name: offer_category, data_type: string, description: "What it offers, in lower case.", constraints: [{type: not_null}]}
      - {name: cart_category, data_type: string, description: "What it needs, in lower case.", constraints: [{type: not_null}]}
      - {name: category_count, data_type: bigint, description: How many categories it needs in all.}

  - name: endcap__upsell_cart_offers
    description: The rows of endcap_upsell for each cart of endcap_upsell_carts.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__upsell_cart_offers
          arguments:
            unique: [[cart_id, product_id]]
            finite: true
            refers_to:
              product_id: endcap__upsell_products
    columns:
      - {name: cart_id, data_type: string, description: The open cart., constraints: [{type: not_null}]}
      - {name: rank, data_type: int, description: "From 1, best first."}
      - name: product_id
        data_type: string
        description: The product to offer.
        constraints: [{type: not_null}]
      - {name: score, data_type: double, description: The scorer's score; 0 for a best seller that fills the list.}
      - {name: product_name, data_type: string, description: Its name.}
      - {name: category, data_type: string, description: Its category.}
      - {name: expected_revenue, data_type: double, description: The score times the amount typically spent on the product.}
      - {name: because_product_id, data_type: string, description: The cart item that counts most for it; null for a best seller.}
      - {name: because_product_name, data_type: string, description: That item's name.}
