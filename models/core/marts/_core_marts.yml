models:
  - name: endcap__data_quality
    description: >
      One row per input and check. An input's `used` and `set_aside` rows add up to the rows read. `noted` rows are
      among those used, and may overlap.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__data_quality
          arguments:
            unique: [[input_name, check_name]]
            holds:
              - row_count > 0
              - outcome in ('used', 'set_aside', 'noted')
      - endcap.asserts:
          name: every_value_is_readable
          description: >-
            Some values could not be read. endcap__data_quality counts them, and unreadable_value in the input's
            stg_endcap__ table shows them.
          config: {severity: warn, tags: [data_checks]}
          arguments:
            holds:
              - check_name not like 'unreadable%'
    columns:
      - {name: input_name, data_type: string, description: The input that the rows came from., constraints: &not_null [{type: not_null}]}
      - {name: check_name, data_type: string, description: "The reason, or `used`.", constraints: *not_null}
      - {name: outcome, data_type: string, description: "`used`, `set_aside` or `noted`.", constraints: *not_null}
      - {name: row_count, data_type: bigint, description: How many rows., constraints: *not_null}

  - name: endcap__methods
    description: One row per method, saying whether the latest run gave it results, and if not, why.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__methods
          arguments:
            unique: [[method]]
            holds:
              - has_run = (reason is null)
              - has_inputs or not has_run
    columns:
      - {name: method, data_type: string, description: "The method's name, which is also its tag.", constraints: *not_null}
      - {name: has_run, data_type: boolean, description: The latest run built the method and it has results., constraints: *not_null}
      - {name: has_inputs, data_type: boolean, description: The inputs have what the method needs., constraints: *not_null}
      - {name: reason, data_type: string, description: Why the method has not run; null where it has.}
      - {name: shortage, data_type: string, description: "What the data is too thin in for this method, and the remedy. Otherwise null."}

  - name: endcap__settings
    description: One row per setting, as the latest run used it. The row `data_source` says whether the data is simulated.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__settings
          arguments:
            unique: [[setting_name]]
    columns:
      - {name: setting_name, data_type: string, description: The var's name., constraints: *not_null}
      - {name: value, data_type: string, description: "Its value; lists and mappings are JSON, and null means unset."}
      - {name: is_default, data_type: boolean, description: The value is endcap's default., constraints: *not_null}

  - name: endcap__coverage
    description: >
      One row per feed, kind of row and day, from the feed's first day to endcap_as_of. It flags the days on which
      rows are missing or have collapsed.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__coverage
          arguments:
            unique: [[feed, kind, day]]
            finite: true
            holds:
              - row_count >= 0
              - expected_count >= 0
              - not is_gap or row_count < expected_count
    columns:
      - {name: feed, data_type: string, description: "`transactions` or `events`.", constraints: *not_null}
      - {name: kind, data_type: string, description: "`all`, a channel or an event type.", constraints: *not_null}
      - {name: day, data_type: date, description: The local day., constraints: *not_null}
      - {name: row_count, data_type: bigint, description: Rows on the day., constraints: *not_null}
      - {name: expected_count, data_type: double, description: The usual number for that weekday and time of year., constraints: *not_null}
      - {name: is_gap, data_type: boolean, description: "The day has under a fifth of the expected rows, where ten or more are expected.", constraints: *not_null}

  - name: endcap__identity_match
    description: One row, saying how many web visitors are known customers. Empty without events.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__identity_match
          arguments:
            holds:
              - match_rate between 0 and 1
              - linked_customer_count <= linked_visitor_count
    columns:
      - {name: visitor_count, data_type: bigint, description: Visitor ids in the events., constraints: *not_null}
      - {name: linked_visitor_count, data_type: bigint, description: Those linked to a customer., constraints: *not_null}
      - {name: linked_customer_count, data_type: bigint, description: The customers they are linked to., constraints: *not_null}
      - {name: match_rate, data_type: double, description: Linked visitors as a share of all visitors., constraints: *not_null}

  - name: endcap__non_merchandise_candidates
    description: >
      One row per product that is treated as merchandise but looks like postage, a bag or fuel. List the true ones in
      endcap_non_merchandise_products.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__non_merchandise_candidates
          arguments:
            unique: [[product_id]]
    columns:
      - {name: product_id, data_type: string, description: The product., constraints: *not_null}
      - {name: product_name, data_type: string, description: "Its name, or its id where it has none.", constraints: *not_null}
      - {name: category, data_type: string, description: Its category.}
      - {name: basket_count, data_type: bigint, description: Baskets that hold it., constraints: *not_null}
      - {name: reason, data_type: string, description: Why it is a candidate., constraints: *not_null}

  - name: endcap__totals
    description: One row per feed, with what was read from it, to tie to the till. It leaves out what is not merchandise.
    columns:
      - {name: feed, data_type: string, description: "`transactions` or `events`.", constraints: *not_null}
      - {name: activity_count, data_type: bigint, description: "Baskets with a purchase, or events.", constraints: *not_null}
      - {name: customer_count, data_type: bigint, description: "Known customers, or visitors.", constraints: *not_null}
      - {name: product_count, data_type: bigint, description: Products sold or returned.}
      - {name: amount, data_type: double, description: "Sales, less discounts and returns."}
      - {name: first_day, data_type: date, description: The first local day with a row.}
      - {name: last_day, data_type: date, description: The last.}
      - {name: note, data_type: string, description: "The same in words, as each run prints it.", constraints: *not_null}

  - name: endcap__restricted_products
    description: >-
      One row per product of a kind whose promotion is restricted. Check it, and correct it with the products' column
      restricted_kind.
    columns:
      - name: product_id
        data_type: string
        description: The product.
        constraints: [{type: not_null}]
      - name: product_name
        data_type: string
        description: Its name, or its id where it has none.
        constraints: [{type: not_null}]
      - name: category
        data_type: string
        description: Its category.
      - name: subcategory
        data_type: string
        description: Its subcategory.
      - name: kind
        data_type: string
        description: tobacco, infant_formula, lottery, alcohol, medicine or gift_card.
        constraints: [{type: not_null}]
      - name: is_given
        data_type: boolean
        description: Whether the products input says so. Otherwise it is a guess from the category and the name.
        constraints: [{type: not_null}]
      - name: promoted_to
        data_type: string
        description: >-
          `nobody`; `its_buyers`, a cart that holds the kind or a customer who has bought it; or `anyone`, where
          endcap_restricted_kinds leaves the kind out.
        constraints: [{type: not_null}]
