version: 2

models:
  - name: int_endcap__browse_peer_groups
    description: Each period's population, by profile and level of activity.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__browse_peer_groups
          arguments:
            unique: [[period_key, profile_key, activity_band, has_ordered]]
  - name: int_endcap__browse_visits
    description: One row for each visitor and period with activity.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__browse_visits
          arguments:
            unique: [[visitor_key, peer_group_key]]
  - name: int_endcap__browse_cells
    description: The finest 2x2 tables, from which every other table is summed.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__browse_cells
          arguments:
            refers_to:
              profile_key: int_endcap__browse_visitors
            holds:
              - neither >= 0
              - activity_band > 0 or browsed_bought + browsed_only = 0

unit_tests:
  - name: browse_spells_end_when_the_visitor_is_back_or_a_year_has_passed
    model: int_endcap__browse_spells
    overrides:
      vars: &by_month {endcap_browse_period: month, endcap_browse_exposure: previous_period}
    given:
      - input: ref('int_endcap__browse_visitors')
        rows: [{visitor_key: 1, profile_key: 1}]
      - input: ref('int_endcap__browse_activity')
        format: csv
        rows: |
          visitor_key,period_key,event_count,is_observable
          1,1,5,true
          1,2,8,true
          1,5,11,true
    expect:
      format: csv
      rows: |
        first_period_key,last_period_key,activity_band
        1,1,4
        2,2,8
        3,4,0
        5,5,8
        6,16,0

  - name: browse_earlier_purchases_are_those_known_when_the_period_starts
    description: >
      In February 2024 (key 24290), visitor 1 has already returned Leaf, 2 has yet to return what it bought
      online 27 days ago, 3 bought it on an unknown date,
      and 4 views and buys it at the month's first instant.
    model: int_endcap__browse_touches
    overrides:
      vars: *by_month
    given:
      - input: ref('int_endcap__browse_contacts')
        format: csv
        rows: |
          visitor_key,brand,occurred_at,cancelled_at,is_purchase,is_outcome,is_elsewhere
          1,Leaf,2024-01-20,,false,false,false
          1,Leaf,2024-01-05,2024-01-31,true,false,true
          2,Leaf,2024-01-05,2024-02-01,true,false,true
          3,Leaf,,,true,true,false
          4,Leaf,2024-02-01,,true,true,false
          4,Leaf,2024-02-01,,false,false,false
      - input: ref('int_endcap__browse_periods')
        rows: [{period_key: 24290, period_start: 2024-02-01}]
      - input: ref('int_endcap__browse_spells')
        format: sql
        rows: >
          select i as visitor_key, 1 as profile_key, 24290 as first_period_key, 24290 as last_period_key,
          1 as activity_band, false as has_ordered
          from range(1, 5) as t (i)
      - input: ref('int_endcap__browse_peer_groups')
        rows: [{peer_group_key: 1, period_key: 24290, profile_key: 1, activity_band: 1, has_ordered: false}]
    expect:
      format: csv
      rows: |
        visitor_key,has_browsed,has_bought,history
        1,true,false,0
        2,false,false,111
        3,false,false,51
        4,false,true,0

  - name: browse_actions_need_evidence_and_size
    model: endcap__browse_actions
    overrides:
      vars:
        endcap_browse_nudge_odds_ratio: 1.25
        endcap_browse_anyway_odds_ratio: 3
        endcap_browse_false_discovery_rate: 0.05
    given:
      - input: ref('int_endcap__browse_summaries')
        format: csv
        rows: |
          brand,stratified_by,odds_ratio,ci_low,trusted_p_value,browsed_bought,browsed_only
          moderate,adjusted,1.25,1.1,0.002,9,1
          strong,adjusted,3,2,0.001,5,5
          strong but rare,adjusted,3,2,0.001,4,6
          infinite,adjusted,,,0.001,9,1
          tiny,adjusted,1.1,1.05,0.001,9,1
          negative,adjusted,0.5,0.4,0.001,9,1
          one of many tests,adjusted,2,1.1,0.045,9,1
          unlinked,adjusted,1,0.5,0.9,9,1
          unlinked,gender,2,1.5,0.001,9,1
          no estimate,adjusted,,,,0,0
    expect:
      format: csv
      rows: |
        brand,action
        moderate,worth a nudge
        strong,will buy anyway
        strong but rare,worth a nudge
        infinite,will buy anyway
        tiny,no sign
        negative,no sign
        one of many tests,no sign
        unlinked,no sign
        unlinked,no sign
        no estimate,no sign

  - name: browse_nudges_can_follow_each_customers_stratum
    model: endcap__browse_nudges
    overrides:
      vars: {endcap_browse_strata: [gender], endcap_browse_nudge_by: gender}
    given:
      - input: ref('int_endcap__browse_recent_views')
        rows: [{customer_id: ann, profile_key: 1, brand: Leaf}, {customer_id: bob, profile_key: 2, brand: Leaf}]
      - input: ref('int_endcap__browse_profiles')
        rows:
          - {profile_key: 1, stratified_by: gender, stratum: f}
          - {profile_key: 2, stratified_by: gender, stratum: m}
          - {profile_key: 2, stratified_by: adjusted, stratum: all}
      - input: ref('endcap__browse_actions')
        rows:
          - {brand: Leaf, stratified_by: adjusted, stratum: all, action: worth a nudge}
          - {brand: Leaf, stratified_by: gender, stratum: f, action: worth a nudge}
          - {brand: Leaf, stratified_by: gender, stratum: m, action: no sign}
      - input: ref('int_endcap__customers')
        rows: []
    expect:
      rows: [{customer_id: ann, stratum: f}]
