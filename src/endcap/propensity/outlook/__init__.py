"""Each known customer's next few weeks, from till lines: whether they will come, and what they will spend."""
