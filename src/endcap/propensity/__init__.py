"""Who is about to buy: calibrated probabilities from the window features that SQL counts."""
