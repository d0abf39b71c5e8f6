name: endcap
version: "0.1.0"
profile: endcap
require-dbt-version: [">=1.11.0", "<2.0.0"]

model-paths: [models, python_models]
test-paths: [tests/sql]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  indirect_selection: buildable # a test that spans methods runs only when all of them are built

on-run-start: "{{ endcap.check_run() }}"
on-run-end: "{{ endcap.record_methods(results) }}"

vars:
  # Inputs: a ref(), a source(), or the path or glob of a file. With none set, endcap's own project runs its demo.
  endcap_transactions: null # lines of baskets
  endcap_products: null # the catalogue
  endcap_customers: null # known customers
  endcap_events: null # what visitors did online
  endcap_identities: null # which web visitor is which customer

  # Reading them
  endcap_columns: {} # your names for the columns: {transactions: {basket_id: InvoiceNo}}
  endcap_event_names: {} # your names for the event types: {product_page: view}
  endcap_channel_names: {} # your names for the channels: {kiosk: store}
  endcap_presets: [] # known exports among the inputs: shopify, ga4, click_log
  endcap_sheets: {} # which sheet of a workbook to read, where several fit: {transactions: [2023, 2024]}
  endcap_encoding: utf-8 # of text files, such as cp1252 or utf-16
  endcap_date_order: null # day_first or month_first, where the dates themselves do not show it
  endcap_decimal_mark: null # point or comma, where the numbers themselves do not show it
  endcap_as_of: null # rows at or after this moment are ignored; by default, just after the newest row
  endcap_timezone: UTC # the shop's zone; times without an offset are already local

  # Rules shared by every method
  endcap_non_merchandise_products: [] # ids of postage, bags and the like, which enter no method
  endcap_non_merchandise_categories: [] # the same, by category or subcategory
  endcap_anonymous_ids: # customer ids that stand for nobody, in any letter case
    ["0", "-1", "-", "guest", "anonymous", "unknown", "undefined", "none", "null", "nan", "na", "n/a", "(not set)", "walk-in"]
  endcap_shared_card_daily_baskets: 8 # an id with 50 baskets or more, and this many on its average day, is a till card
  endcap_max_basket_size: 2000 # a basket with more products than this stays out of pair counts
  endcap_unsold_days: 56 # where availability is not given, a product unsold for this long is not offered
  endcap_never_offer_products: [] # ids that no offer or list may hold
  endcap_never_offer_categories: [] # the same, by category or subcategory
  endcap_browse_strata: [gender, age_band] # customer columns to stratify by; a nested list crosses them

  # Data checks, which warn: dbt test --select tag:data_checks
  endcap_check_max_faulty_share: 0.05 # of an input's rows set aside as missing a value or unreadable
  endcap_check_min_match_rate: 0.05 # of web visitors linked to a customer, where tills know customers
  endcap_check_max_gap_days: 0 # days on which a feed is missing or has collapsed, among the last 28

models:
  endcap:
    +materialized: table
    staging:
      +tags: [counts]
    core:
      counts: &counts
        +tags: [counts]
      marts:
        +contract: {enforced: true}
        +tags: [counts, browse_effect, upsell, next_purchase, decision_tree, propensity] # built with any method
    browse_effect:
      +tags: [browse_effect]
      counts: *counts
      marts: &marts
        +contract: {enforced: true}
    upsell:
      +tags: [upsell]
      counts: *counts
      marts: *marts
    next_purchase:
      +tags: [next_purchase]
      counts: *counts
      marts: *marts
    decision_tree:
      +tags: [decision_tree]
      counts: *counts
      marts: *marts
    propensity:
      +tags: [propensity]
      counts: *counts
      marts: *marts
