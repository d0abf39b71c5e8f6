seeds:
  - name: tiny_endcap__transactions
    description: Till lines of an invented shop that is small enough to check by hand.
    config: &own_project_only
      enabled: "{{ (project_name == 'endcap') | as_bool }}"

  - name: tiny_endcap__products
    description: The tiny shop's catalogue.
    config: *own_project_only

  - name: tiny_endcap__customers
    description: The tiny shop's customers.
    config: *own_project_only

  - name: tiny_endcap__events
    description: The tiny shop's web events.
    config: *own_project_only

  - name: tiny_endcap__identities
    description: The tiny shop's links from web visitors to customers.
    config: *own_project_only
