"""Retail analytics for dbt: the numerical code behind the Python models."""
