models:
  - name: stg_endcap__sources
    description: One row, telling raw_endcap__inputs where each input is and what to look for in it.
    config:
      # The vocabulary of both readers: src/endcap/inputs, and the macro read_plainly where there is no Python.
      meta:
        # An id is text, kept as spelled. A label is an id that may be one of the label_words. A person is an
        # id that may hold an e-mail address or a phone number, and then becomes a pseudonym.
        inputs:
          transactions:
            required: [basket_id, product_id]
            columns:
              <<: &of_a_basket
                basket_id: person
                customer_id: person
                purchased_at: timestamp
                store_id: id
                channel: channel
                retailer: id
                region: label
                currency: id
                is_cancelled: status
              product_id: id
              quantity: number
              amount: number
              unit_price: number
              # Last, so that they are a row's unreadable column only where it has no other.
              has_opted_out: refusal
              is_contactable: boolean
          orders:
            required: [basket_id]
            columns: {<<: *of_a_basket, has_opted_out: refusal, is_contactable: boolean}
          products:
            required: [product_id]
            columns:
              product_id: id
              product_name: text
              category: id
              subcategory: id
              brand: id
              supplier: id
              retailer: id
              unit_cost: number
              launched_at: timestamp
              is_available: boolean
              is_merchandise: boolean
              restricted_kind: label
            other_columns: all
          customers:
            required: [customer_id]
            columns: {customer_id: person, segment: label, has_opted_out: refusal, is_contactable: boolean}
            other_columns: named
          events:
            required: [customer_id, occurred_at, event_type]
            columns: {customer_id: person, occurred_at: timestamp, event_type: event, product_id: id, brand: id, category: id}
          identities:
            required: [visitor_id, customer_id]
            columns: {visitor_id: person, customer_id: person, linked_at: timestamp}
          campaigns:
            required: [campaign, customer_id, arm, sent_at]
            columns: {campaign: id, customer_id: person, arm: label, sent_at: timestamp, ends_at: timestamp}
          upsell_rules:
            required: [rule_id, cart_category, offer_category]
            columns: {rule_id: id, cart_category: id, offer_category: id}
          upsell_carts:
            required: [cart_id, product_id]
            columns: {cart_id: id, product_id: id, store_id: id}
          upsell_impressions:
            required: [variant, unit_id, converted]
            columns: {variant: label, unit_id: person, converted: boolean, revenue: number, product_id: id, surface: id}

        # Every other type is text.
        sql_types: {number: "decimal(18, 4)", timestamp: timestamp, boolean: boolean, refusal: boolean}

        # Other names that need no mapping, in order of preference. Several in one entry are joined.
        usual_headers:
          purchased_at: &time [[timestamp], [datetime], [date, time], [date]]
          occurred_at: *time
          launched_at: [[launch_date], [launched_on], [launched]]
          is_contactable: [
            [contactable], [accepts_marketing], [accepts_email_marketing], [buyer_accepts_marketing], [marketing_consent],
            [email_consent], [email_marketing_consent], [opt_in], [opted_in], [marketing_opt_in], [email_opt_in],
            [can_contact], [ok_to_contact], [can_email],
          ]
          has_opted_out: [
            [unsubscribed], [is_unsubscribed], [unsubscribed_at], [email_unsubscribed], [opt_out], [opted_out],
            [is_opted_out], [opted_out_at], [marketing_opt_out], [email_opt_out], [do_not_contact], [do_not_email],
          ]
        # Any other header like these may say who can be contacted, in a sense that only the user knows.
        consent_header: "consent|opt(ed)?(in|out)|unsub|subscribed|subscriber$|contactable|^dn[cem]$|^(do|can)(not|nt|t)?(contact|e?mail|call|market)|^no(contact|e?mail)|marketing(ok|allowed|permission|status|state|flag|pref.*)?$|newsletter|mailinglist|gdpr|suppress|permission|(email|subscription)status"

        # How programs write "no value". Letter case counts, as NAN is a brand and Nan a bread.
        null_words: [
          "NA", "N/A", "n/a", "#N/A", "#NA", "<NA>", "nan", "NaN", "NaT", "NULL", "Null", "null", "(null)", "None", "none",
          "undefined", "(blank)", "(not set)", "\\N", "#REF!", "#VALUE!", "-",
        ]
        label_words: ["NA", "None", "none"] # North America, or the arm that got no offer
        # In lower case, with underscores for spaces and hyphens. A refusal is true unless it plainly says no.
        meanings:
          boolean:
            "true": ["true", t, "yes", "y", "1", "1.0"]
            "false": &no ["false", f, "no", "n", "0", "0.0"]
          refusal:
            "false": *no
          status:
            cancelled: ["true", t, "yes", "y", "1", "1.0", cancelled, canceled, refunded, returned, void, voided, failed]
            sold: [
              "false", f, "no", "n", "0", "0.0", sold, shipped, unshipped, delivered, dispatched, complete, completed,
              paid, fulfilled, processing, pending, partially_shipped, partially_refunded,
            ]
          channel:
            store: [store, in_store, instore, pos, offline]
            online: [online, web, website, ecommerce, app]
          event:
            view: [view, view_item, product_view]
            other: [other, page_view, session_start]
            category_view: [category_view, view_item_list]
            cart: [cart, add_to_cart]
            checkout: [checkout, begin_checkout]
            purchase: [purchase, buy]

        rounded_id: '^\d([.,]\d+)?E\+\d+$' # by a spreadsheet
        ambiguous_number: '^\D*[1-9]\d{0,2}[.,]\d{3}\D*$'
        phone_number: '\+[ (]*\d([ ().-]*\d){6}'
        phone_marks: " ().-'" # left out, so that every spelling of a number is one person

        remedies:
          id: &rounded A spreadsheet has rounded these ids. Export them again as text.
          label: *rounded
          person: *rounded
          timestamp: "Write times as 2024-03-01 18:30, or check endcap_date_order, endcap_timezone and endcap_columns."
          number: Write plain numbers, or check endcap_decimal_mark and endcap_columns.
          boolean: Write true or false, yes or no, or 1 or 0.
          status: "Say what each word means in endcap_status_names, as in {on_hold: cancelled, collected: sold}."
          channel: "Say what each name means in endcap_channel_names, as in {kiosk: store, app: online}."
          event: "Say what each name means in endcap_event_names, as in {product_page: view, scroll: other}."
          consent: >-
            It may say who can be contacted. In endcap_columns or with --map, name it as is_contactable if yes allows
            contact, or as has_opted_out if yes forbids it. If it says neither, map is_contactable to nothing.
          no_key: >-
            some ids are e-mail addresses or phone numbers, and there is no key to hide them with. Set the environment
            variable ENDCAP_SALT to a long random secret, and keep it the same from run to run.
