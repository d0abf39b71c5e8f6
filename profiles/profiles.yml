endcap:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ENDCAP_DATABASE', 'endcap.duckdb') }}"
      threads: 1 # DuckDB already uses every core for each query
      config_options:
        storage_compatibility_version: v1.0.0 # so that BI drivers built on DuckDB 1.x can open the file
        memory_limit: "{{ env_var('ENDCAP_MEMORY_LIMIT', '3GB') }}"
        autoinstall_known_extensions: false
