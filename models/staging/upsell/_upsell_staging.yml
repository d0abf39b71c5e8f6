models:
  - name: stg_endcap__upsell_rules
    description: The rows of endcap_upsell_rules, with categories in lower case and the reason for any set aside.
  - name: stg_endcap__upsell_carts
    description: The rows of endcap_upsell_carts. A row with no product stands for an empty cart.
  - name: stg_endcap__upsell_impressions
    description: The rows of endcap_upsell_impressions, with the reason for any set aside.
