"""Sends a list with a holdout, keeps the record, and reads out what the campaign earned."""
