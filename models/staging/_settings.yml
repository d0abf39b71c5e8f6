models:
  - name: stg_endcap__settings
    description: One row, with the settings as JSON, for the Python models.
    config:
      meta:
        # What each var may hold, by its name without `endcap_`. The macro check_run applies these as a run starts.
        # Defaults are in dbt_project.yml.
        rules:
          # Reading the inputs, and the rules that every method shares
          hand_off: {type: text}
          columns: {type: mapping}
          event_names: {type: mapping, choices: [view, category_view, cart, checkout, purchase, other]}
          channel_names: {type: mapping, choices: [store, online]}
          status_names: {type: mapping, choices: [sold, cancelled]}
          presets: {type: list, choices: [shopify, square, ga4, click_log, basket_rows]}
          sheets: {type: mapping}
          encoding: {type: text}
          date_order: {type: choice, choices: [day_first, month_first]}
          decimal_mark: {type: choice, choices: [point, comma]}
          as_of: {type: time}
          timezone: {type: zone}
          non_merchandise_products: {type: list}
          non_merchandise_categories: {type: list}
          anonymous_ids: {type: list}
          shared_card_daily_baskets: {type: number, min: 2}
          max_basket_size: {type: integer, min: 2, max: 10000}
          unsold_days: {type: integer, min: 1, max: 36500}
          never_offer_products: {type: list}
          never_offer_categories: {type: list}
          restricted_kinds: {type: list, choices: [tobacco, infant_formula, lottery, alcohol, medicine, gift_card]}
          score_variants: {type: boolean}
          browse_strata: {type: list, nested: true}
          check_max_faulty_share: {type: number, min: 0, max: 1}
          check_min_match_rate: {type: number, min: 0, max: 1}
          check_max_gap_days: {type: integer, min: 0}

          # Browse effect
          browse_by: {type: text}
          browse_period: {type: choice, choices: [month, week, day]}
          browse_exposure: {type: choice, choices: [previous_period, same_period]}
          browse_event_types: {type: list, choices: [view, category_view, cart]}
          browse_channel: {type: choice, choices: [auto, store, online, any, events]}
          browse_max_gap_share: {type: number, min: 0, max: 1}
          browse_confidence: {type: number, min: 0.5, max: 0.9999}
          browse_false_discovery_rate: {type: number, min: 0, max: 1}
          browse_min_buyers: {type: integer, min: 1}
          browse_nudge_odds_ratio: {type: number, min: 1}
          browse_anyway_odds_ratio: {type: number, min: 1}
          browse_anyway_share: {type: number, min: 0, max: 1}
          browse_nudge_days: {type: integer, min: 1, max: 3650}
          browse_nudge_by: {type: text}

          # Upsell
          pair_min_baskets: {type: integer, min: 1}
          pair_levels: {type: list, choices: [category, subcategory, brand, supplier]}
          upsell_scorer: {type: choice, choices: [blend, weighted_sum, expert_rules, best_sellers]}
          upsell_neighbours: {type: integer, min: 1, max: 1000}
          upsell_half_life_days: {type: number, min: 1, max: 36500}
          upsell_use_shoppers: {type: boolean}
          upsell_max_lines: {type: integer, min: 10000}
          upsell_test_carts: {type: integer, min: 100, max: 100000}
          upsell_list_length: {type: integer, min: 1, max: 1000}
          upsell_batch_max_per_category: {type: integer, min: 1}
          upsell_batch_by_revenue: {type: boolean}
          upsell_batch_complements_only: {type: boolean}
          upsell_control_variant: {type: text}
          upsell_planned_split: {type: mapping}

          # Next purchase
          next_model: {type: choice, choices: [best, blend, affinity, personal_frequency, popular, published, published_pearson, published_euclidean, published_repurchase, published_svd]}
          next_list_length: {type: integer, min: 1, max: 50}
          next_serendipity: {type: integer, min: 0, max: 50}
          next_horizon_days: {type: integer, min: 1, max: 365}
          next_due_days: {type: integer, min: 1, max: 365}
          next_min_repurchase_score: {type: number, min: 0, max: 1}
          next_min_region_customers: {type: integer, min: 1}
          next_sample_customers: {type: integer, min: 10, max: 20000}
          next_neighbours: {type: integer, min: 1, max: 500}

          # Decision trees
          tree_method: {type: choice, choices: [adjusted_q, customer_q, basket_q]}
          tree_levels: {type: list, choices: [product, brand, supplier, subcategory, category]}
          tree_min_customers: {type: integer, min: 1}
          tree_min_quantity: {type: number, min: 0}
          tree_min_pair_baskets: {type: integer, min: 0}
          tree_max_items: {type: integer, min: 2, max: 5000}
          tree_max_pairs: {type: integer, min: 1}
          tree_max_lines: {type: integer, min: 100}
          tree_segments: {type: list}
          tree_pool_segments: {type: boolean}
          tree_stores: {type: list}
          tree_clusters: {type: integer, min: 1}
          tree_stability_splits: {type: integer, min: 0, max: 100}
          tree_walk_away: {type: number, min: 0.01, max: 0.99}
          tree_fit_walk_away: {type: boolean}
          tree_review_measure: {type: choice, choices: [margin, sales, units]}
          tree_max_sales_lost: {type: number, min: 0, max: 1}
          tree_recent_weeks: {type: integer, min: 1, max: 520}
          tree_launch_days: {type: integer, min: 0, max: 3650}
          tree_must_keep: {type: list}
          tree_delist: {type: list}

          # Propensity
          propensity_history_days: {type: integer, min: 1, max: 365}
          propensity_cooldown_hours: {type: integer, min: 0, max: 720}
          propensity_horizon_days: {type: integer, min: 1, max: 365}
          propensity_step_days: {type: integer, min: 1, max: 365}
          propensity_max_windows: {type: integer, min: 1, max: 1000}
          propensity_min_coverage: {type: number, min: 0.5, max: 1}
          propensity_lookback_days: {type: integer, min: 1, max: 3650}
          propensity_store_purchases: {type: boolean}
          propensity_training_rows: {type: integer, min: 1000, max: 10000000}
          propensity_model: {type: choice, choices: [auto, blend, logistic, forest, boosting, thesis_naive_bayes, thesis_bayes_net, thesis_forest, thesis_tree]}
          propensity_min_buyers: {type: integer, min: 10, max: 500}
          propensity_missed_buyer_cost: {type: number, min: 0}
          propensity_holdout_share: {type: number, min: 0, max: 1}
          propensity_campaign: {type: text}
          propensity_max_drift: {type: number, min: 0}
          propensity_study: {type: boolean}
          outlook_days: {type: integer, min: 1, max: 365}
