"""What the simulator plants and the methods should find. Products are given by `product_name`, which is unique."""

from datetime import date

FIRST_DAY = date(2025, 1, 1)
DAYS = 365
CUSTOMERS = 5_000  # at scale 1

# Browse effect. The odds of buying the brand in a store during a month are the product of its base odds and:
#   its odds ratio, if the customer viewed one of its products in the month before;
#   (1 + the customer's events in the month before, up to ACTIVITY_CAP) ** ACTIVITY_EXPONENT, the confounder;
#   EARLIER_PURCHASE_ODDS_RATIO, if the customer bought the brand in any earlier month.
BROWSE_ODDS_RATIOS = {
    "Aldermoor": {"female": 1.0, "male": 1.0},
    "Quillfern": {"female": 1.0, "male": 1.0},
    "Tessary": {"female": 2.0, "male": 2.0},
    "Voltwick": {"female": 4.0, "male": 4.0},
    "Lumessa": {"female": 3.5, "male": 1.0},
}
BROWSE_BASE_ODDS = {"Aldermoor": 0.016, "Quillfern": 0.009, "Tessary": 0.008, "Voltwick": 0.006, "Lumessa": 0.008}
ACTIVITY_EXPONENT = 0.6
ACTIVITY_CAP = 24
EARLIER_PURCHASE_ODDS_RATIO = 2.0

# Upsell. The first product brings the second into the basket with this probability, on top of chance.
COMPLEMENTS = {
    ("Bellaro Spaghetti", "Bellaro Tomato Sauce"): 0.6,
    ("Crispin Tortilla Chips", "Crispin Salsa"): 0.55,
    ("Hartfield Beef Burgers", "Ovenwright Burger Buns"): 0.65,
    ("Copperstill Gin", "Fizzwell Tonic Water"): 0.6,
    ("Silkbrook Shampoo", "Silkbrook Conditioner"): 0.5,
    ("Ovenwright Scones", "Sunmeadow Strawberry Jam"): 0.45,
}

# Next purchase. Median days between one customer's purchases; whole weeks, as people keep to a shopping day.
REPURCHASE_DAYS = {
    "Cloverdell Whole Milk": 7,
    "Cloverdell Eggs": 14,
    "Whiskerby Cat Food": 28,
    "Brightwash Laundry Liquid": 42,
    "Pearlmint Toothpaste": 63,
}
DURABLES = ("Ironvale Kettle", "Ironvale Toaster", "Ironvale Frying Pan", "Ironvale Blender")  # never bought twice
FAVOURITE_SHARE = 0.5  # of everyday picks, which come from the customer's own short list

# Each hidden lifestyle, and each retailer's region, multiplies the appeal of its categories.
LIFESTYLE_CATEGORIES = {
    "young family": ("Baby", "Breakfast", "Household"),
    "busy family": ("Frozen", "Snacks", "Soft Drinks"),
    "home cook": ("Pasta and Rice", "Fruit and Vegetables", "Meat and Fish"),
    "host": ("Beer, Wine and Spirits", "Cheese and Deli", "Snacks"),
    "health minded": ("Fruit and Vegetables", "Toiletries", "Breakfast"),
    "quick lunch": ("Bakery", "Cheese and Deli", "Soft Drinks"),
}
LIFESTYLE_BOOST = 5.0
REGION_CATEGORIES = {
    ("Fernway", "Coast"): "Meat and Fish",
    ("Fernway", "Highlands"): "Breakfast",
    ("Fernway", "Valley"): "Fruit and Vegetables",
    ("Marlowe Market", "City"): "Soft Drinks",
    ("Marlowe Market", "Lakes"): "Beer, Wine and Spirits",
}
REGION_BOOST = 2.5

# Decision tree. Shoppers settle the attributes in this order; the first gives the nests, and the last is a toss-up.
CHOICE_ORDER = {"Coffee": ("brand", "size", "roast"), "Yogurt": ("flavour", "brand", "size")}
NEST_LOYALTY = 0.9  # the chance of keeping to one's own value of the first attribute, rather than picking any item
SUBNEST_LOYALTY = 0.55  # having done so, the chance of keeping to one's own value of the second too
DELISTED_ON = date(2025, 8, 1)
DELISTED = (
    "Altura Dark Roast Coffee 250 g",
    "Altura Medium Roast Coffee 1 kg",
    "Kivuli Medium Roast Coffee 500 g",
    "Morning Ember Dark Roast Coffee 1 kg",
    "Cloverdell Strawberry Yogurt 150 g",
    "Hellasa Vanilla Yogurt 450 g",
    "Moorlea Peach Yogurt 150 g",
    "Hellasa Natural Yogurt 150 g",
)
WALK_AWAY_SHARE = 0.35  # of a delisted item's demand; the rest chooses again, by the same loyalties
LAUNCHED_ON = date(2025, 11, 1)
LAUNCHED = "Moorlea Vanilla Yogurt 450 g"  # takes its sales from other yogurts, and adds none

# Range review. Tea drinkers pick any tea by its appeal, except for a few who drink only the one with no substitute.
TEA_APPEAL = {
    "Brewhaven Breakfast Tea": 30,
    "Mistvale Breakfast Tea": 20,
    "Brewhaven Earl Grey Tea": 12,
    "Mistvale Earl Grey Tea": 8,
    "Mistvale Assam Tea": 10,
    "Mistvale Golden Assam Tea": 10,
    "Brewhaven Green Tea": 9,
    "Mistvale Green Tea": 6,
    "Brewhaven Nettle Tea": 0.8,
    "Mistvale Liquorice Tea": 1.2,
    "Brewhaven Cold Brew Tea": 0.4,
    "Brewhaven Decaf Tea": 0,
}
SLOW_SELLERS = ("Brewhaven Nettle Tea", "Mistvale Liquorice Tea")  # the ones to cut
SEASONAL, SEASON_MONTHS, SEASON_BOOST = "Brewhaven Cold Brew Tea", (6, 7, 8), 25
OUT_OF_STOCK, OUT_OF_STOCK_FROM = "Mistvale Earl Grey Tea", date(2025, 11, 10)
REPLACED, SUCCESSOR, REPLACED_ON = "Mistvale Assam Tea", "Mistvale Golden Assam Tea", date(2025, 8, 15)
NO_SUBSTITUTE, NO_SUBSTITUTE_SHARE = "Brewhaven Decaf Tea", 0.03  # of tea drinkers

# Propensity. Some online orders follow a visit with a burst of views, and often a cart or an unfinished checkout.
RESEARCHED_ORDER_SHARE = 0.75
RESEARCH_LEAD_DAYS = 7  # the visit is from one to this many days before the order
ABANDONED_RESEARCH_PER_ORDER = 0.6  # bursts that lead to nothing
RESEARCH_CART_RATE = {"ordered": 0.75, "abandoned": 0.35}
RESEARCH_CHECKOUT_RATE = {"ordered": 0.4, "abandoned": 0.15}  # of the visits with a cart

# Outlook. Every nth customer, counted by id, stops coming to the shops and to the site, in one of these weeks.
LAPSES_EVERY, LAPSES_FROM, LAPSE_WEEKS = 25, date(2025, 3, 1), 32

# A campaign. Half of the customers are held out. Of the rest, a share make one more purchase, which nobody else makes.
CAMPAIGN, CAMPAIGN_SENT_ON, CAMPAIGN_DAYS = "May hamper", date(2025, 5, 5), 14
CAMPAIGN_PRODUCT, CAMPAIGN_PRICE, CAMPAIGN_TAKE_UP = "Picnic Hamper", 25.0, 0.15

# Untidy rows.
CARRIER_BAG = "Carrier Bag"  # flagged as not merchandise
CARRIER_BAG_SHARE = 0.15  # of store baskets
RETURN_SHARE = 0.015  # of the everyday lines bought in a store
VOID_SHARE = 0.003  # of the same lines; they have a quantity of zero
GUESTS_PER_CUSTOMER = 0.12  # people with no customer id: their baskets are anonymous and their visits unlinked
SECOND_DEVICE_SHARE = 0.2
MISSING_DEMOGRAPHIC_SHARE = 0.08  # for gender and for age, each on its own
NOT_CONTACTABLE_SHARE = 0.04
