selectors:
  - name: data_checks
    description: The inputs and the checks on them, for CI.
    definition: +tag:data_checks
