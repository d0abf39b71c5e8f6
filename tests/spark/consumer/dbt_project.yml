# Someone else's project, whose inputs are tables on Spark.
name: big_shop
version: "1.0.0"
profile: endcap

flags:
  send_anonymous_usage_stats: false

vars:
  endcap_transactions: "{{ ref('big_shop', 'till_lines') }}"
  endcap_products: "{{ source('back_office', 'stock') }}"
  endcap_pair_min_baskets: 1
