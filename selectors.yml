selectors:
  - name: data_checks
    description: The inputs and the checks on them, for CI.
    definition: +tag:data_checks

  - name: counts
    description: The half that can run on Spark.
    definition: tag:counts

  - name: finish
    description: The half that runs on DuckDB, from the counts in endcap_hand_off.
    definition:
      method: tag
      value: counts
      children: true
      indirect_selection: cautious
      exclude:
        - tag:counts
