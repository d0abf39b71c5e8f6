"""Customer decision trees, demand transfer and range reviews."""
