name: endcap
version: "0.2.0"
profile: endcap
require-dbt-version: [">=1.11.0", "<2.0.0"]

model-paths: [models, python_models]
test-paths: [tests/sql]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ endcap.check_run() }}{{ endcap.start_hand_off() }}"
on-run-end: "{{ endcap.end_hand_off(results) }}{{ endcap.explain_tests(results) }}{{ endcap.record_methods(results) }}"

vars:
  # Inputs: a ref(), a source(), or the path or glob of a file. With none set, endcap's own project runs its demo.
  endcap_transactions: null # lines of baskets
  endcap_orders: null # the baskets themselves, where they are a table apart from their lines
  endcap_products: null # the catalogue
  endcap_customers: null # known customers
  endcap_events: null # what visitors did online
  endcap_identities: null # which web visitor is which customer
  endcap_campaigns: null # who was in which arm of which campaign, and when
  endcap_hand_off: null # the folder in which a Spark run leaves its counts for a DuckDB run to finish

  # Reading them
  endcap_columns: {} # your names for the columns: {transactions: {basket_id: InvoiceNo}}
  endcap_event_names: {} # your names for the event types: {product_page: view}
  endcap_channel_names: {} # your names for the channels: {kiosk: store}
  endcap_status_names: {} # your words in the column mapped to is_cancelled: {on_hold: cancelled, collected: sold}
  endcap_presets: [] # known exports among the inputs: shopify, square, ga4, click_log, basket_rows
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
    ["0", "-1", "00000000-0000-0000-0000-000000000000", "00000000000000000000000000000000", "guest", "guest customer",
     "anonymous", "unknown", "undefined", "none", "null", "nan", "na", "n/a", "no customer", "cash customer", "cash sale",
     "walk-in", "walk in", "walkin", "walk-in customer", "walk in customer", "walkin customer"]
  endcap_shared_card_daily_baskets: 8 # an id with 50 baskets or more, and this many on its average day, is a till card
  endcap_max_basket_size: 2000 # a basket with more products than this stays out of pair counts
  endcap_unsold_days: 56 # where availability is not given, a product unsold for this long is not offered
  endcap_never_offer_products: [] # ids that no offer or list may hold
  endcap_never_offer_categories: [] # the same, by category or subcategory
  # Tobacco, infant formula and lottery are never promoted. The other kinds go only to a cart or customer that has one
  endcap_restricted_kinds: [tobacco, infant_formula, lottery, alcohol, medicine, gift_card]
  # also score the published methods' variants, and upsell on older data. It takes longer
  endcap_score_variants: false

  # Browse effect
  endcap_browse_strata: [gender, age_band] # customer columns to stratify by; a nested list crosses them
  endcap_browse_by: brand # the product column to analyse, such as brand, category or product_id
  endcap_browse_period: month # the length of a period. Weeks start on Monday
  # when a view counts. same_period is the published design, in which it may follow the purchase
  endcap_browse_exposure: previous_period
  endcap_browse_event_types: [view] # the events that count as browsing
  # the purchases that are the outcome. auto takes store purchases, else any, else purchase events
  endcap_browse_channel: auto
  endcap_browse_max_gap_share: 0 # the share of its days that a period may lack and still enter the summary
  endcap_browse_confidence: 0.95 # the level of every interval
  endcap_browse_false_discovery_rate: 0.05 # the highest q-value that counts as evidence
  endcap_browse_min_buyers: 5 # fewest browsers who bought, among comparable customers, for an action
  endcap_browse_nudge_odds_ratio: 1.25 # from this adjusted odds ratio, browsers are worth a nudge
  endcap_browse_anyway_odds_ratio: 3 # from this adjusted odds ratio, browsers will buy anyway,
  endcap_browse_anyway_share: 0.5 # if at least this share of them do buy
  endcap_browse_nudge_days: 30 # how recent a view must be for the nudge list
  # whose action decides the nudge list: adjusted for the brand as a whole, or a stratification such as gender.
  # auto takes each customer's own stratum where a brand's link differs between strata
  endcap_browse_nudge_by: auto

  # Upsell
  endcap_upsell_rules: null # expert rules: which categories in a cart call for which other
  endcap_upsell_carts: null # lines of open carts, to score in one batch
  endcap_upsell_impressions: null # offers shown in an experiment
  endcap_pair_min_baskets: 3 # fewest joint baskets for a row of the pair tables
  endcap_pair_levels: [category, brand] # the groups of products that are paired too
  endcap_upsell_scorer: blend # blend, weighted_sum (as published), expert_rules or best_sellers
  endcap_upsell_neighbours: 100 # most weights that a product keeps for each signal
  endcap_upsell_half_life_days: 120 # a basket this old counts half in the blend
  endcap_upsell_use_shoppers: true # whether the blend keeps shoppers' favourite products, without their ids
  endcap_upsell_max_lines: 5000000 # the scorers learn from the latest baskets, up to this many lines
  endcap_upsell_test_carts: 2000 # most baskets that the evaluation scores
  endcap_upsell_list_length: 10 # rows for each product in bought together, and for each open cart
  endcap_upsell_batch_max_per_category: null # most offers from one category for an open cart
  endcap_upsell_batch_by_revenue: false # rank an open cart's offers by expected revenue
  endcap_upsell_batch_complements_only: false # offer an open cart no substitute, and nothing that it makes no likelier
  endcap_upsell_control_variant: control # the variant that the others are compared with
  endcap_upsell_planned_split: {} # the intended sizes of the variants, as in {control: 90, blend: 10}; equal if empty

  # Next purchase
  endcap_next_model: best # the model behind the lists; best chooses for each retailer and list on earlier data
  endcap_next_list_length: 10 # items in each list
  endcap_next_serendipity: 0 # how many of the most obvious offers the discover list passes over
  endcap_next_horizon_days: 28 # days between cut-offs, and so how long to wait for a next basket
  endcap_next_due_days: 7 # how far ahead "due" looks
  endcap_next_min_repurchase_score: 0.05 # an item that a smaller share of its buyers buy again is durable
  endcap_next_min_region_customers: 200 # a region with fewer customers falls back to its retailer
  # the most customers of a retailer or region to learn from, score on, or search for neighbours
  endcap_next_sample_customers: 5000
  endcap_next_neighbours: 50 # similar customers behind each list of the published models

  # Decision trees
  endcap_tree_method: adjusted_q # adjusted_q, customer_q, or basket_q for the published form
  endcap_tree_levels: [product] # what the leaves are: product, brand, supplier, subcategory, category
  endcap_tree_min_customers: 20 # fewest buyers for an item to enter a tree
  endcap_tree_min_quantity: 0 # fewest units sold to them
  endcap_tree_min_pair_baskets: 30 # a pair whose buyers have fewer baskets is flagged, and is neutral in basket_q
  endcap_tree_max_items: 2000 # a larger category keeps this many items, those with the most buyers
  endcap_tree_max_pairs: 20000000 # of items, in all trees together; past this, the largest keep fewer items
  endcap_tree_max_lines: 2000000 # a tree with more lines is grown from a sample of its customers
  endcap_tree_segments: [] # customer segments that get trees of their own; "*" for each
  endcap_tree_pool_segments: false # one tree for those segments together
  endcap_tree_stores: [] # use only these store ids
  endcap_tree_clusters: null # clusters per tree; by default each tree chooses
  endcap_tree_stability_splits: 4 # most random halvings of the customers behind a stability score
  endcap_tree_walk_away: 0.3 # the share of a delisted item's demand that leaves, where it is not fitted
  endcap_tree_fit_walk_away: true # fit that share on items that left the shelf
  endcap_tree_review_measure: margin # what a range review keeps: margin, sales or units; each falls back to the next
  endcap_tree_max_sales_lost: 0.01 # the share of a category's sales that its recommended delistings may lose
  endcap_tree_recent_weeks: 12 # weeks of sales behind the plain sort that the review must beat
  endcap_tree_launch_days: 91 # a product this new is never ranked for delisting
  endcap_tree_must_keep: [] # product ids that are never ranked for delisting
  endcap_tree_delist: [] # product ids of your own delist list, to be scored

  # Propensity
  # days before a cut-off in which a visitor must be active, and from which the features come
  endcap_propensity_history_days: 14
  # hours after a cut-off in which a purchase comes too soon to act on, and does not count
  endcap_propensity_cooldown_hours: 1
  endcap_propensity_horizon_days: 7 # days after the cooldown in which a purchase counts
  endcap_propensity_step_days: null # days between training windows. By default a seventh of the horizon, rounded up
  endcap_propensity_max_windows: 42 # how many of the newest usable windows to train on
  endcap_propensity_min_coverage: 0.8 # the share of a horizon that the log must cover for its window to be used
  endcap_propensity_lookback_days: 90 # days before a cut-off in which earlier visits and purchases count as features
  # count the baskets in the transactions as purchases too, where their customer is a visitor
  endcap_propensity_store_purchases: false
  # about how many non-buyers are sampled for training, and at most as many buyers
  endcap_propensity_training_rows: 20000
  endcap_propensity_model: auto # the model that scores visitors. auto chooses on validation windows
  endcap_propensity_min_buyers: 30 # with fewer past buyers than this, visitors get an uncalibrated ranking
  # how many wasted contacts are as bad as one missed buyer. The threshold is 1 / (1 + this).
  # By default 20, but moved so that the audience is from 1% to 20% of the visitors
  endcap_propensity_missed_buyer_cost: null
  endcap_propensity_holdout_share: 0.1 # the share of every list left uncontacted, to measure a campaign against
  endcap_propensity_campaign: default # seeds the holdout. A new name draws a new one
  endcap_propensity_max_drift: 0.25 # the population stability index above which a feature has drifted
  endcap_propensity_study: false # run the experiments of Silva (2014) into endcap__propensity_study
  endcap_outlook_days: 28 # how far ahead each customer's outlook looks

  # Data checks, which warn: dbt build --select +tag:data_checks
  # of an input's rows set aside as unreadable or missing an id. Missing ids alone, past this share, stop the run
  endcap_check_max_faulty_share: 0.05
  endcap_check_min_match_rate: 0.05 # of web visitors linked to a customer, where tills know customers
  endcap_check_max_gap_days: 0 # days on which a feed is missing or has collapsed, among the last 28

models:
  endcap:
    +materialized: table
    +file_format: parquet # on Spark
    staging:
      +tags: [counts]
    core:
      counts: &counts
        +tags: [counts]
      marts:
        +contract: {enforced: true}
        +tags: [counts, browse_effect, upsell, next_purchase, decision_tree, propensity, campaigns] # built with any method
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
    campaigns:
      +tags: [campaigns]
      counts: *counts
      marts: *marts
