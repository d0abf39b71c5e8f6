"""Does viewing a brand online go with buying it? Stratified 2x2 tables, after Chan and Capra (2012)."""
