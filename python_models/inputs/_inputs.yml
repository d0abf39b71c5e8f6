models:
  - name: raw_endcap__inputs
    description: >
      One row per input, with the query that gives its rows under endcap's names and types, and a note on the columns
      that were not used. Rows that needed tidying wait as Parquet under dbt's target path.
    config:
      enabled: "{{ (target.type != 'spark') | as_bool }}"
      tags: [counts]
      post_hook: "{{ endcap.print_notes() }}"
