endcap:
  target: duckdb
  outputs:
    duckdb: &duckdb
      type: duckdb
      path: "{{ env_var('ENDCAP_DATABASE', 'endcap.duckdb') }}"
      threads: 1 # DuckDB already uses every core for each query
      config_options: &options
        storage_compatibility_version: v1.0.0 # so that BI drivers built on DuckDB 1.x can open the file
        memory_limit: "{{ env_var('ENDCAP_MEMORY_LIMIT', '3GB') }}"
        autoinstall_known_extensions: false
    private: # for `endcap run`, whose unfinished files need not outlive a crash
      <<: *duckdb
      config_options:
        <<: *options
        fsync_mode: none
        threads: "{{ env_var('ENDCAP_THREADS', '1') }}"
    spark: # a local session; see docs/spark.md
      type: spark
      method: session
      host: 127.0.0.1
      schema: endcap
      threads: 2
      server_side_parameters:
        # endcap needs these three on any Spark.
        spark.sql.session.timeZone: UTC
        spark.sql.variable.substitute: "false"
        spark.sql.parquet.mergeSchema: "true"

        spark.sql.constraintPropagation.enabled: "false" # it takes minutes to plan staging
        spark.master: local[*]
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: ERROR
        spark.driver.memory: "{{ env_var('ENDCAP_SPARK_MEMORY', '3g') }}"
        spark.sql.warehouse.dir: "{{ env_var('ENDCAP_SPARK_FOLDER', 'target/spark') }}/tables"
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:{{ env_var('ENDCAP_SPARK_FOLDER', 'target/spark') }}/catalog;create=true"
        spark.driver.extraJavaOptions: -Dderby.stream.error.method=java.io.Writer.nullWriter
