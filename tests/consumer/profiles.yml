corner_shop:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: "{{ env_var('ENDCAP_DATABASE') }}"
      schema: analytics
      threads: 2
