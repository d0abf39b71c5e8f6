"""What each customer will buy next, buy again, or buy for the first time."""
