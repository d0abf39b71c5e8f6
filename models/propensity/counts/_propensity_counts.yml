version: 2

models:
  - name: int_endcap__propensity_windows
    description: >
      One row per shape of window, cut-off and role.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__propensity_windows
          arguments:
            holds:
              - horizon_starts_at >= cutoff_at
              - role = 'live' or horizon_ends_at <= cutoff_at + days_back * interval '1' day

  - name: int_endcap__propensity_history_days
    description: >
      One row per window and day of its history.

  - name: int_endcap__propensity_activity
    description: >
      Counts of events by visitor, half hour before as_of, and clock hour, as far back as any feature reaches.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__propensity_activity
          arguments:
            holds:
              - slot >= 1
              - actions >= views + category_views + carts + checkouts + purchases

  - name: int_endcap__propensity_purchases
    description: >
      One row per visitor and moment of purchase.

  - name: int_endcap__propensity_examples
    description: >
      One row per window and sampled active visitor, with the outcome.

  - name: int_endcap__propensity_background
    description: >
      The examples with their distinct categories, and their visits and purchases in the lookback.

  - name: int_endcap__propensity_features
    description: >
      The examples with their features and weights.
    data_tests:
      - endcap.asserts:
          name: assert_int_endcap__propensity_features
          arguments:
            unique: [[example_key]]
            holds:
              - actions >= 1
              - weight > 0
              - (bought is null) = (role = 'live')
              - open_carts <= carts
              - views_24h <= views_48h and views_48h <= views_72h and views_72h <= views

  - name: int_endcap__propensity_histories
    description: >-
      One row per visitor and history that its events are part of, from `from_at` to `until_at`. A history's customer is
      known from `known_at`.

  - name: int_endcap__propensity_events
    description: The events, once for each history that they are part of.

  - name: int_endcap__outlook_visits
    description: One row per retailer, known customer and day with a purchase, net of returns.

  - name: int_endcap__outlook_features
    description: One row per window of the outlook, retailer and sampled customer, with the features and the outcome.

unit_tests:
  - name: propensity_activity_marks_visits_and_the_next_purchase
    description: An event exactly 24 hours old is in day 1. A visit ends at an empty half hour.
    model: int_endcap__propensity_activity
    given:
      - input: ref('int_endcap__span')
        rows: [{as_of: "2024-01-10 12:00:00"}]
      - input: ref('int_endcap__propensity_windows')
        rows: [{design: in_use, cutoff_at: "2024-01-10 12:00:00", history_days: 14}]
      - input: ref('int_endcap__propensity_events')
        rows:
          - {history_key: 1, occurred_at: "2024-01-09 11:59:59", event_type: cart}
          - {history_key: 1, occurred_at: "2024-01-09 12:00:00", event_type: purchase}
          - {history_key: 1, occurred_at: "2024-01-09 13:00:00", event_type: cart}
          - {history_key: 1, occurred_at: "2024-01-09 13:29:00", event_type: cart}
    expect:
      rows:
        - {slot: 49, days_back: 2, hour_of_week: 35, carts: 1, next_purchase_slot: 48, starts_visit: true}
        - {slot: 48, days_back: 1, hour_of_week: 36, carts: 0, next_purchase_slot: 48, starts_visit: false}
        - {slot: 46, days_back: 1, hour_of_week: 37, carts: 2, next_purchase_slot: 0, starts_visit: true}
