exposures:
  - name: endcap_report
    label: Retail report
    type: dashboard
    description: The HTML file that `endcap run` and `endcap report` write.
    owner: &owner {name: endcap}
    depends_on:
      - ref('endcap__methods')
      - ref('endcap__settings')
      - ref('endcap__data_quality')
      - ref('endcap__coverage')
      - ref('endcap__identity_match')
      - ref('endcap__non_merchandise_candidates')
      - ref('endcap__browse_summary')
      - ref('endcap__browse_actions')
      - ref('endcap__browse_effects')
      - ref('endcap__browse_strata')
      - ref('endcap__browse_periods')
      - ref('endcap__bought_together')
      - ref('endcap__upsell_products')
      - ref('endcap__upsell_evaluation')
      - ref('endcap__upsell_experiment')
      - ref('endcap__next_evaluation')
      - ref('endcap__repurchase')
      - ref('endcap__regions')
      - ref('endcap__region_favourites')
      - ref('endcap__trees')
      - ref('endcap__tree_items')
      - ref('endcap__tree_merges')
      - ref('endcap__tree_branches')
      - ref('endcap__tree_clusters')
      - ref('endcap__demand_transfer')
      - ref('endcap__range_curve')
      - ref('endcap__delist_ranking')
      - ref('endcap__delist_scores')
      - ref('endcap__propensity_model')
      - ref('endcap__propensity_scores')
      - ref('endcap__propensity_evaluation')
      - ref('endcap__propensity_gains')
      - ref('endcap__propensity_calibration')
      - ref('endcap__propensity_costs')
      - ref('endcap__propensity_importance')
      - ref('endcap__browse_nudges')
      - ref('endcap__repurchase_due')
      - ref('endcap__delist_evaluation')
      - ref('endcap__customer_outlook')
      - ref('endcap__outlook_evaluation')
      - ref('endcap__contacts')
      - ref('endcap__campaign_results')

  - name: endcap_cart_service
    label: Cart service
    type: application
    description: Whatever offers products for an open cart, through the macro endcap_upsell or the stored offers.
    owner: *owner
    depends_on:
      - ref('endcap__upsell_products')
      - ref('endcap__upsell_choices')
      - ref('endcap__upsell_shoppers')
      - ref('endcap__upsell_stores')
      - ref('endcap__upsell_rules')
      - ref('endcap__upsell_cart_offers')
      - ref('endcap__bought_together')

  - name: endcap_contact_lists
    label: Contact lists
    type: application
    description: The lists for a campaign tool. They hold customer ids, and only those of contactable customers.
    owner: *owner
    depends_on:
      - ref('endcap__browse_nudges')
      - ref('endcap__next_purchases')
      - ref('endcap__next_categories')
      - ref('endcap__repurchase_due')
      - ref('endcap__need_due')
      - ref('endcap__propensity_audience')
      - ref('endcap__contacts')
