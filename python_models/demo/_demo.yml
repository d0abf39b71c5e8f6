models:
  - name: demo_endcap__transactions
    description: The simulated retailer's till lines.
    # The demo is for endcap's own project, with no input set.
    config: &demo
      enabled: >-
        {{ (project_name == 'endcap' and not (var('endcap_transactions', none) or var('endcap_products', none)
        or var('endcap_customers', none) or var('endcap_events', none) or var('endcap_identities', none))) | as_bool }}

  - name: demo_endcap__products
    description: The simulated retailer's catalogue.
    config: *demo

  - name: demo_endcap__customers
    description: The simulated retailer's customers.
    config: *demo

  - name: demo_endcap__events
    description: The simulated retailer's web events.
    config: *demo

  - name: demo_endcap__identities
    description: The simulated retailer's links from web visitors to customers.
    config: *demo

  - name: demo_endcap__upsell_rules
    description: Example expert rules for the simulated retailer.
    config: *demo

  - name: demo_endcap__upsell_carts
    description: Three open carts at the simulated retailer.
    config: *demo

  - name: demo_endcap__upsell_impressions
    description: A simulated experiment on the upsell module.
    config: *demo
