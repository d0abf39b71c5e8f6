"""Copies text files and spreadsheets to Parquet, as text. What the text means is settled afterwards."""
