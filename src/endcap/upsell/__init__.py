"""Cart recommendations: fit the scorers, choose the blend, and measure them on later baskets."""
