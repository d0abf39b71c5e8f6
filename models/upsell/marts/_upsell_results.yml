models:
  - name: endcap__upsell_evaluation
    description: >
      How well each scorer finds a product hidden from each test basket. Those baskets are later than any used to fit
      or choose. One row for each scorer, age of training data and measure.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__upsell_evaluation
          arguments:
            unique: [[scorer, training_age_days, measure]]
            holds:
              - 0 <= ci_low and ci_low <= value + 1e-12 and value <= ci_high + 1e-12 and ci_high <= 1
      - endcap.beats_baseline:
          name: upsell_beats_best_sellers
          description: >-
            The upsell scorer did worse than best sellers on the latest baskets. See endcap__upsell_evaluation;
            endcap_upsell_scorer chooses another.
          arguments:
            measure: value
            in_use: measure = 'ndcg_at_10' and training_age_days = 0 and is_in_use
            baseline: measure = 'ndcg_at_10' and scorer = 'best_sellers' and training_age_days = 0
    columns:
      - {name: scorer, data_type: string, description: "blend, weighted_sum, expert_rules (given rules), best_sellers, or complements: the one in use with complements_only."}
      - {name: training_age_days, data_type: double, description: Days from the end of the training data to the test period. Above 0 only for the scorer in use.}
      - {name: measure, data_type: string, description: "hit_rate_at_1, hit_rate_at_3, hit_rate_at_10, ndcg_at_10, mrr_at_10, coverage_at_10, or best_seller_share_at_10: the share of offers among the ten best sellers."}
      - {name: is_in_use, data_type: boolean, description: Whether endcap_upsell serves this scorer.}
      - {name: value, data_type: double, description: "The measure, from 0 to 1.", constraints: [{type: not_null}]}
      - {name: ci_low, data_type: double, description: The low end of its 95% interval., constraints: [{type: not_null}]}
      - {name: ci_high, data_type: double, description: The high end., constraints: [{type: not_null}]}
      - {name: cart_count, data_type: int, description: Test baskets scored. They are the same in every row.}

  - name: endcap__upsell_periods
    description: What each basket was used for. The live scorer learns from the training, choice and test baskets together.
    columns:
      - {name: role, data_type: string, description: "training, choice or test; or set aside as oversized or over_line_limit."}
      - {name: basket_count, data_type: bigint, description: Baskets in the role.}
      - {name: first_purchased_at, data_type: timestamp, description: The earliest of them.}
      - {name: last_purchased_at, data_type: timestamp, description: The latest.}

  - name: endcap__upsell_experiment
    description: One row for each variant of endcap_upsell_impressions, counted by the randomised unit. Comparisons are null for the control.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__upsell_experiment
          arguments:
            finite: true
            holds:
              - converted_count <= unit_count and unit_count <= impression_count
              - conversion_rate between conversion_rate_low and conversion_rate_high
              - is_control or conversion_difference between conversion_difference_low and conversion_difference_high
              - p_value is null or (0 <= p_value and p_value <= adjusted_p_value and adjusted_p_value <= 1)
      - endcap.asserts:
          name: upsell_split_is_as_planned
          description: >-
            The upsell experiment's variants are not the sizes planned, so its result may be biased. Check the
            assignment, or set endcap_upsell_planned_split.
          config: {severity: warn}
          arguments:
            holds:
              - is_split_as_planned is not false
    columns:
      - {name: variant, data_type: string, description: The arm of the experiment., constraints: [{type: not_null}]}
      - {name: is_control, data_type: boolean, description: Whether it is endcap_upsell_control_variant.}
      - {name: impression_count, data_type: bigint, description: Offers shown.}
      - {name: unit_count, data_type: bigint, description: Units that saw any.}
      - {name: converted_count, data_type: bigint, description: Units that took any.}
      - {name: revenue_per_unit, data_type: double, description: Mean revenue over all units; null if the input has no revenue.}
      - {name: conversion_rate, data_type: double, description: "The share of units that converted at least once."}
      - {name: conversion_rate_low, data_type: double, description: The low end of its 95% interval.}
      - {name: conversion_rate_high, data_type: double, description: The high end.}
      - {name: conversion_difference, data_type: double, description: "The conversion rate less the control's."}
      - {name: conversion_difference_low, data_type: double, description: The low end of its 95% interval.}
      - {name: conversion_difference_high, data_type: double, description: The high end.}
      - {name: conversion_lift, data_type: double, description: "The conversion rate over the control's, less 1."}
      - {name: conversion_lift_low, data_type: double, description: The low end of its 95% interval.}
      - {name: conversion_lift_high, data_type: double, description: The high end.}
      - {name: revenue_difference, data_type: double, description: "Revenue per unit less the control's."}
      - {name: revenue_difference_low, data_type: double, description: The low end of its 95% interval.}
      - {name: revenue_difference_high, data_type: double, description: The high end.}
      - {name: revenue_lift, data_type: double, description: "Revenue per unit over the control's, less 1."}
      - {name: revenue_lift_low, data_type: double, description: The low end of its 95% interval.}
      - {name: revenue_lift_high, data_type: double, description: The high end.}
      - {name: p_value, data_type: double, description: "One-sided, for a higher conversion rate than the control's (pooled z test)."}
      - {name: adjusted_p_value, data_type: double, description: "The same, corrected for the number of variants (Holm)."}
      - {name: actual_share, data_type: double, description: The variant's share of the units.}
      - {name: planned_share, data_type: double, description: Its share in endcap_upsell_planned_split.}
      - {name: split_p_value, data_type: double, description: Chi-squared test of all the actual shares against the planned.}
      - {name: is_split_as_planned, data_type: boolean, description: "False when split_p_value is under 0.001; the assignment is then suspect, and the results with it."}

  - name: endcap__upsell_sales_mix
    description: What the offers sold. One row for each variant, surface and product in endcap_upsell_impressions.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__upsell_sales_mix
          arguments:
            holds:
              - buying_unit_count <= sale_count and sale_count <= impression_count
              - sale_share is null or sale_share between 0 and 1
    columns:
      - {name: variant, data_type: string, description: The arm of the experiment.}
      - {name: surface, data_type: string, description: "Where the offer was shown, such as web or app."}
      - {name: product_id, data_type: string, description: The product offered.}
      - {name: product_name, data_type: string, description: Its name.}
      - {name: category, data_type: string, description: Its category.}
      - {name: impression_count, data_type: bigint, description: Times it was offered.}
      - {name: sale_count, data_type: bigint, description: Times it was taken.}
      - {name: buying_unit_count, data_type: bigint, description: Units that took it.}
      - {name: revenue, data_type: double, description: Revenue from it.}
      - {name: sale_share, data_type: double, description: Its share of the sales of the variant on the surface.}
