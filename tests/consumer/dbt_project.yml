# Someone else's project, which installs endcap and points it at its own models.
name: corner_shop
version: "1.0.0"
profile: corner_shop

flags:
  send_anonymous_usage_stats: false

vars:
  endcap_transactions: "{{ ref('corner_shop', 'till_lines') }}"
  endcap_products: "{{ source('back_office', 'stock') }}"
  endcap_columns:
    transactions: {basket_id: [till, receipt], product_id: sku, customer_id: card, purchased_at: rung_at}
    products: {product_id: sku, product_name: label, category: aisle}
  endcap:
    endcap_pair_min_baskets: 1

on-run-start: "create or replace table stock as from 'stock.csv'"
