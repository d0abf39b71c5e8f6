"""Copies users' text files and spreadsheets to Parquet, as text. Staging settles what the text means."""

from endcap.files.copying import copy_files

__all__ = ["copy_files"]
