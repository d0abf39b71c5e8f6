models:
  - name: int_endcap__settings
    description: One row of settings for the Python models, passed on once the library's version is checked.

  - name: raw_endcap__files
    description: >
      One row per text file or spreadsheet among the inputs, with the line that holds its header. Its rows are copied
      as text to Parquet under dbt's target path, for staging to read.
