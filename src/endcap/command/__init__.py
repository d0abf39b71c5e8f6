"""The `endcap` command: a thin layer over dbt."""
