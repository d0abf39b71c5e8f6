"""The range review: what each product will sell, which must stay, and what the rest would cost to drop."""
