version: 2

models:
  - name: endcap__browse_strata
    description: >
      One 2x2 table and its own estimates, for each brand, period, stratification and stratum. A brand has rows for the
      periods in which someone in the population browsed or bought it.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__browse_strata
          arguments:
            unique: [[brand, period_start, stratified_by, stratum]]
            finite: true
            holds:
              - least(browsed_bought, browsed_only, bought_only, neither) >= 0
              - reason is not null or odds_ratio between ci_low and ci_high
              - (ci_low is null) = (reason is not null)
              - has_zero_cell = (reason is not null)
    columns:
      - &brand
        name: brand
        data_type: string
        constraints: &required [{type: not_null}]
        description: The brand, or the value of the product column named in `endcap_browse_by`.
      - &period_start
        name: period_start
        data_type: date
        constraints: *required
        description: The first day of the purchase period.
      - &stratified_by
        name: stratified_by
        data_type: string
        constraints: *required
        description: >
          The customer column, such as `gender` or `gender x age_band`, on its own as in the paper. `adjusted` is the
          headline: site activity, earlier purchases of the brand, and all those columns at once.
      - name: stratum
        data_type: string
        constraints: *required
        description: The column's value. Under `adjusted`, activity is the least number of events in its band.
      - &browsed_bought {name: browsed_bought, data_type: bigint, constraints: *required, description: Customers who browsed the brand and bought it.}
      - &browsed_only {name: browsed_only, data_type: bigint, constraints: *required, description: Customers who browsed it and did not buy it.}
      - &bought_only {name: bought_only, data_type: bigint, constraints: *required, description: Customers who bought it and did not browse it.}
      - &neither {name: neither, data_type: bigint, constraints: *required, description: The rest of the population.}
      - {name: odds_ratio, data_type: double, description: "Browsers' odds of buying over the others' odds. Above 1 is positive."}
      - {name: ci_low, data_type: double, description: "Lower limit of Woolf's interval for the odds ratio."}
      - &ci_high {name: ci_high, data_type: double, description: Upper limit of that interval.}
      - {name: risk_ratio, data_type: double, description: "Browsers' chance of buying over the others' chance."}
      - &risk_ratio_ci_low {name: risk_ratio_ci_low, data_type: double, description: Lower limit for the risk ratio.}
      - &risk_ratio_ci_high {name: risk_ratio_ci_high, data_type: double, description: Upper limit for the risk ratio.}
      - {name: corrected_odds_ratio, data_type: double, description: "Only with a zero cell: the odds ratio after adding 0.5 to each cell. Never pooled."}
      - {name: corrected_ci_low, data_type: double, description: Lower limit for the corrected odds ratio.}
      - {name: corrected_ci_high, data_type: double, description: Upper limit for the corrected odds ratio.}
      - {name: has_zero_cell, data_type: boolean, constraints: *required, description: One of the four cells is 0.}
      - &is_outcome_common
        name: is_outcome_common
        data_type: boolean
        constraints: *required
        description: At least 10% of the browsers, or of the others, bought. The odds ratio then overstates the risk ratio.
      - &has_gaps
        name: has_gaps
        data_type: boolean
        constraints: *required
        description: The period or its exposure period lacks days of data, so it stays out of the summary.
      - &reason {name: reason, data_type: string, description: Why the odds ratio or its interval is null.}

  - name: endcap__browse_effects
    description: The strata of each brand, period and stratification, pooled by the Mantel-Haenszel method.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__browse_effects
          arguments:
            unique: [[brand, period_start, stratified_by]]
            finite: true
            holds:
              - missing_attribute_count >= 0
              - stratified_by != 'adjusted' or missing_attribute_count = 0
              - reason is not null or odds_ratio between ci_low and ci_high
              - (ci_low is null) = (reason is not null)
              - risk_difference is null or risk_difference between -1 and 1
              - p_value is null or p_value between 0 and 1
              - q_value is null or q_value between p_value - 1e-12 and 1
              - homogeneity_p_value is null or homogeneity_p_value between 0 and 1
    columns:
      - *brand
      - *period_start
      - *stratified_by
      - *browsed_bought
      - *browsed_only
      - *bought_only
      - *neither
      - {name: missing_attribute_count, data_type: bigint, constraints: *required, description: Customers left out of this row because they lack a column that it uses.}
      - &crude_odds_ratio {name: crude_odds_ratio, data_type: double, description: "The odds ratio of this row's four cells, adjusted for nothing."}
      - {name: crude_ci_low, data_type: double, description: Lower limit for the crude odds ratio.}
      - {name: crude_ci_high, data_type: double, description: Upper limit for the crude odds ratio.}
      - &odds_ratio {name: odds_ratio, data_type: double, description: The Mantel-Haenszel odds ratio. Above 1 is positive.}
      - {name: ci_low, data_type: double, description: Lower limit of the Robins-Breslow-Greenland interval for the odds ratio.}
      - *ci_high
      - &risk_ratio {name: risk_ratio, data_type: double, description: The Mantel-Haenszel risk ratio.}
      - *risk_ratio_ci_low
      - *risk_ratio_ci_high
      - &risk_difference {name: risk_difference, data_type: double, description: "The Mantel-Haenszel risk difference: 0.02 is two more buyers for each hundred browsers."}
      - &risk_difference_ci_low {name: risk_difference_ci_low, data_type: double, description: Lower limit for the risk difference.}
      - &risk_difference_ci_high {name: risk_difference_ci_high, data_type: double, description: Upper limit for the risk difference.}
      - &e_value
        name: e_value
        data_type: double
        description: The risk ratio that an unmeasured confounder would need, with both browsing and buying, to explain the estimate away.
      - &ci_e_value {name: ci_e_value, data_type: double, description: The same for the limit nearest to 1. It is 1 when the interval includes 1.}
      - {name: cmh_statistic, data_type: double, description: The Cochran-Mantel-Haenszel chi-squared statistic.}
      - {name: corrected_cmh_statistic, data_type: double, description: The same with the continuity correction.}
      - {name: p_value, data_type: double, description: "Two-sided, of no association in any stratum: exact where is_exact, and otherwise from cmh_statistic."}
      - {name: q_value, data_type: double, description: The Benjamini-Hochberg adjusted p-value across the brands of this period and stratification.}
      - {name: breslow_day_statistic, data_type: double, description: Tests that the strata share one odds ratio. Null with fewer than two informative strata.}
      - {name: tarone_statistic, data_type: double, description: "The same with Tarone's correction."}
      - {name: homogeneity_df, data_type: bigint, constraints: *required, description: "Their degrees of freedom: the informative strata, less one."}
      - {name: homogeneity_p_value, data_type: double, description: "Of Tarone's statistic. A small value means that the strata differ."}
      - name: has_sparse_strata
        data_type: boolean
        constraints: *required
        description: Over a fifth of the expected cells are under 5. The homogeneity test is then unreliable; the pooled intervals still hold.
      - *is_outcome_common
      - *has_gaps
      - *reason
      - name: is_exact
        data_type: boolean
        description: >-
          Whether p_value is from the exact conditional test, as it is where under ten browsers were expected to buy.
        constraints: [{type: not_null}]

  - name: endcap__browse_actions
    description: >
      One estimate across the periods without gaps, and what to do about it, for each brand and for each of its strata.
      Every row is adjusted as the headline is, and its intervals and test allow for the same customers recurring.
      The four cells are summed over the periods.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__browse_actions
          arguments:
            unique: [[brand, stratified_by, stratum]]
            finite: true
            holds:
              - action in ('will buy anyway', 'worth a nudge', 'no sign')
              - action = 'no sign' or odds_ratio is null or odds_ratio > 1
              - reason is not null or odds_ratio between ci_low and ci_high
              - (ci_low is null) = (reason is not null)
              - compared_buyer_count <= browsed_bought
    columns:
      - *brand
      - {name: stratified_by, data_type: string, constraints: *required, description: "The customer column, or `adjusted` for the brand as a whole."}
      - {name: stratum, data_type: string, constraints: *required, description: "The column's value, or `all`."}
      - &action {name: action, data_type: string, constraints: *required, description: "`will buy anyway`, `worth a nudge` or `no sign`."}
      - &period_count {name: period_count, data_type: bigint, constraints: *required, description: Periods without gaps in which the brand was browsed or bought.}
      - *browsed_bought
      - *browsed_only
      - *bought_only
      - *neither
      - {name: compared_buyer_count, data_type: bigint, constraints: *required, description: Browsers who bought and whose stratum says something about the odds ratio.}
      - *crude_odds_ratio
      - *odds_ratio
      - &ci_low {name: ci_low, data_type: double, description: "Lower limit for the odds ratio, allowing for recurring customers."}
      - *ci_high
      - *risk_ratio
      - *risk_ratio_ci_low
      - *risk_ratio_ci_high
      - *risk_difference
      - *risk_difference_ci_low
      - *risk_difference_ci_high
      - *e_value
      - *ci_e_value
      - {name: p_value, data_type: double, description: "Of the Cochran-Mantel-Haenszel test, allowing for recurring customers."}
      - &q_value
        name: q_value
        data_type: double
        description: >
          The Benjamini-Hochberg adjusted p-value across the brands and strata of one stratification. A positive
          link that rests on fewer than `endcap_browse_min_buyers` enters as 1.
      - {name: homogeneity_q_value, data_type: double, description: "Of Cochran's Q test that the brand's strata share one odds ratio, adjusted across brands."}
      - *is_outcome_common
      - *reason
      - name: is_deciding
        data_type: boolean
        description: >-
          Whether this stratification decides the brand's nudges by default: the one by which its link most clearly
          differs, or else the headline.
        constraints: [{type: not_null}]

  - name: endcap__browse_summary
    description: The headline for each brand across periods, with a sentence that says it in plain words.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__browse_summary
          arguments:
            unique: [[brand]]
    columns:
      - *brand
      - *action
      - {name: sentence, data_type: string, constraints: *required, description: The finding and the advice.}
      - {name: differs_by, data_type: string, description: The stratifications whose strata differ. Their own actions are in `endcap__browse_actions`.}
      - *period_count
      - {name: browser_count, data_type: bigint, constraints: *required, description: "Browsers, counted once in each period."}
      - {name: browser_purchase_rate, data_type: double, description: The share of them who bought.}
      - {name: crude_odds_ratio, data_type: double, description: The odds ratio adjusted for nothing.}
      - *odds_ratio
      - *ci_low
      - *ci_high
      - *q_value
      - *reason

  - name: endcap__browse_nudges
    description: >
      Contactable customers who viewed a worth-a-nudge brand in the last `endcap_browse_nudge_days`, and did not buy it
      in those days through any channel.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__browse_nudges
          arguments:
            unique: [[customer_id, brand]]
    columns:
      - {name: customer_id, data_type: string, constraints: *required, description: "The customer; with purchase events as the outcome, possibly an unlinked visitor."}
      - *brand
      - {name: stratum, data_type: string, constraints: *required, description: "The customer's stratum under `endcap_browse_nudge_by`; by default `all`."}
      - {name: odds_ratio, data_type: double, description: The adjusted odds ratio of the brand in that stratum.}
      - {name: view_count, data_type: bigint, constraints: *required, description: Views of the brand in those days.}
      - {name: last_viewed_at, data_type: timestamp, constraints: *required, description: The latest of them.}
      - {name: had_bought, data_type: boolean, constraints: *required, description: The customer bought the brand before those days.}

  - name: endcap__browse_periods
    description: Each purchase period, its population, and what could not be used.
    data_tests:
      - endcap.asserts:
          name: assert_endcap__browse_periods
          arguments:
            unique: [[period_start]]
            holds:
              - exposure_start <= period_start
              - exposure_gap_share between 0 and 1
              - purchase_gap_share between 0 and 1
    columns:
      - *period_start
      - {name: exposure_start, data_type: date, constraints: *required, description: The first day of the period whose views are the exposure.}
      - {name: period, data_type: string, constraints: *required, description: "`month`, `week` or `day`."}
      - {name: product_column, data_type: string, constraints: *required, description: The product column that the other tables call `brand`.}
      - {name: outcome, data_type: string, constraints: *required, description: "The purchases that count: `store`, `online`, `any` or `events`."}
      - *has_gaps
      - {name: exposure_gap_share, data_type: double, constraints: *required, description: "The share of the exposure period's days with missing or collapsed views."}
      - {name: purchase_gap_share, data_type: double, constraints: *required, description: "The share of the period's days with missing or collapsed purchases."}
      - {name: customer_count, data_type: bigint, constraints: *required, description: "The population: customers who visited the site in the year before."}
      - {name: unlinked_visitor_count, data_type: bigint, constraints: *required, description: Visitors in the exposure period who are left out because they are no known customer.}
      - {name: unbranded_view_count, data_type: bigint, constraints: *required, description: Views in the exposure period that have no brand.}
      - {name: unbranded_purchase_count, data_type: bigint, constraints: *required, description: "Site visitors' purchases in the period that have no brand."}
