models:
  - name: endcap__regions
    description: Who buys where. One row for each retailer and region.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__regions
          arguments:
            unique: [[retailer, region]]
            holds:
              - home_customer_count <= customer_count
              - customer_count <= basket_count
              - basket_count <= line_count
              - basket_share > 0 and basket_share <= 1
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: region
        data_type: string
        description: The region, or `unspecified`.
        constraints: [{type: not_null}]
      - name: customer_count
        data_type: bigint
        description: Known customers who bought here.
        constraints: [{type: not_null}]
      - name: home_customer_count
        data_type: bigint
        description: Those whose usual store at this retailer is here, recent trips counting for more.
        constraints: [{type: not_null}]
      - name: store_count
        data_type: bigint
        description: Stores that made a sale.
        constraints: [{type: not_null}]
      - name: basket_count
        data_type: bigint
        description: Baskets, anonymous ones included.
        constraints: [{type: not_null}]
      - name: line_count
        data_type: bigint
        description: Purchases of a product in a basket.
        constraints: [{type: not_null}]
      - name: amount
        data_type: double
        description: Their value net of returns, where given.
      - name: basket_share
        data_type: double
        description: The region's share of the retailer's baskets.
        constraints: [{type: not_null}]
      - name: is_thin
        data_type: boolean
        description: Whether it has too few home customers for a model of its own, and uses the retailer's.
        constraints: [{type: not_null}]

  - name: endcap__region_favourites
    description: >-
      What each region favours against the retailer's other regions. One row for each retailer, region, level and item
      with ten shoppers or more there.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__region_favourites
          arguments:
            unique: [[retailer, region, level, item_id]]
            finite: true
            holds:
              - share > 0 and share <= 1
              - rest_share between 0 and 1
              - lift between ci_low and ci_high
    columns:
      - name: retailer
        data_type: string
        description: The retailer. Nothing is shared between retailers.
        constraints: [{type: not_null}]
      - name: region
        data_type: string
        description: The region.
        constraints: [{type: not_null}]
      - name: level
        data_type: string
        description: "`product` or `category`."
        constraints: [{type: not_null}]
      - name: item_id
        data_type: string
        description: The product id, or the category.
        constraints: [{type: not_null}]
      - name: item_name
        data_type: string
        description: The product's name, or the category.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: The item's category, if it has one.
      - name: rank
        data_type: integer
        description: From 1 within the region and level, by ci_low, so that a lucky few sales do not lead.
        constraints: [{type: not_null}]
      - name: shopper_count
        data_type: bigint
        description: Customers, and anonymous baskets, that bought it in the region.
        constraints: [{type: not_null}]
      - name: share
        data_type: double
        description: The item's share of the region's lines.
        constraints: [{type: not_null}]
      - name: rest_share
        data_type: double
        description: Its share of the lines in the retailer's other regions.
        constraints: [{type: not_null}]
      - name: lift
        data_type: double
        description: share / rest_share. Where the rest never bought it, they are given half a line.
        constraints: [{type: not_null}]
      - name: ci_low
        data_type: double
        description: The lower end of the lift's 95% interval, clustered by shopper.
        constraints: [{type: not_null}]
      - name: ci_high
        data_type: double
        description: The upper end.
        constraints: [{type: not_null}]
