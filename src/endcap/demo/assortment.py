"""The invented names and prices from which the catalogue is made."""

# Category: its brands, and the prices of its items by subcategory. Each brand makes every item.
EVERYDAY = {
    "Baby": (
        ("Tiddlewink", "Little Wren"),
        {
            "Changing": {"Nappies": 7.5, "Baby Wipes": 1.6, "Barrier Cream": 3.4},
            "Baby Food": {"Fruit Puree": 1.1, "Baby Porridge": 2.6, "Rusks": 1.9},
        },
    ),
    "Bakery": (
        ("Ovenwright", "Millbeck"),
        {
            "Bread": {"Sourdough Loaf": 2.8, "Bagels": 1.8, "Burger Buns": 1.4},
            "Cakes": {"Scones": 1.9, "Croissants": 2.2, "Lemon Cake": 3.2},
        },
    ),
    "Beer, Wine and Spirits": (
        ("Copperstill", "Old Harrow"),
        {
            "Beer and Cider": {"Lager": 5.0, "Pale Ale": 6.0, "Cider": 4.8},
            "Wine and Spirits": {"Red Wine": 8.5, "White Wine": 8.0, "Gin": 17.0},
        },
    ),
    "Breakfast": (
        ("Sunmeadow", "Barleyfold"),
        {
            "Cereal": {"Corn Flakes": 2.2, "Granola": 3.1, "Porridge Oats": 1.5},
            "Spreads": {"Strawberry Jam": 2.0, "Honey": 3.3, "Peanut Butter": 2.6},
        },
    ),
    "Cheese and Deli": (
        ("Dalecroft", "Bellaro"),
        {
            "Cheese": {"Cheddar": 3.4, "Brie": 2.7, "Mozzarella": 1.3},
            "Deli": {"Sliced Ham": 2.5, "Olives": 2.3, "Hummus": 1.5},
        },
    ),
    "Frozen": (
        ("Polar Pantry", "Frostholm"),
        {
            "Frozen Meals": {"Pizza": 3.3, "Fish Fingers": 2.9, "Oven Chips": 2.1},
            "Frozen Desserts": {"Ice Cream": 3.6, "Sorbet": 3.0, "Ice Lollies": 2.2},
        },
    ),
    "Fruit and Vegetables": (
        ("Greenacre", "Orchard Row"),
        {
            "Fruit": {"Apples": 1.9, "Bananas": 1.0, "Blueberries": 2.6},
            "Vegetables": {"Carrots": 0.7, "Tomatoes": 1.4, "Spinach": 1.5},
        },
    ),
    "Household": (
        ("Brightwash", "Tidy Nook"),
        {
            "Cleaning": {"Washing-Up Liquid": 1.5, "Surface Spray": 2.0, "Sponges": 1.1},
            "Paper and Foil": {"Kitchen Roll": 2.4, "Tissues": 1.3, "Foil": 1.9},
        },
    ),
    "Meat and Fish": (
        ("Hartfield", "Saltmarsh"),
        {
            "Meat": {"Beef Burgers": 4.0, "Chicken Breasts": 4.9, "Sausages": 3.2},
            "Fish": {"Salmon Fillets": 5.4, "Cod Fillets": 4.8, "Prawns": 4.1},
        },
    ),
    "Pasta and Rice": (
        ("Bellaro", "Casa Lunetta"),
        {
            "Dry Pasta and Rice": {"Spaghetti": 1.2, "Penne": 1.2, "Risotto Rice": 2.3},
            "Sauces": {"Tomato Sauce": 1.9, "Pesto": 2.4, "Cheese Sauce": 2.1},
        },
    ),
    "Snacks": (
        ("Crispin", "Nibbleton"),
        {
            "Savoury Snacks": {"Tortilla Chips": 1.7, "Salsa": 1.8, "Salted Nuts": 2.3},
            "Sweet Snacks": {"Milk Chocolate": 1.6, "Cookies": 1.5, "Fruit Gums": 1.2},
        },
    ),
    "Soft Drinks": (
        ("Fizzwell", "Clearbeck"),
        {
            "Fizzy Drinks": {"Cola": 1.8, "Lemonade": 1.3, "Tonic Water": 1.4},
            "Still Drinks": {"Orange Juice": 2.3, "Iced Tea": 1.7, "Spring Water": 0.8},
        },
    ),
    "Toiletries": (
        ("Silkbrook", "Fennel Lane"),
        {
            "Hair Care": {"Shampoo": 3.2, "Conditioner": 3.2, "Hair Gel": 2.7},
            "Body Care": {"Shower Gel": 2.1, "Hand Soap": 1.5, "Deodorant": 2.5},
        },
    ),
}
BRAND_PRICE_FACTORS = (1.0, 0.85)

# Brand, category, subcategory and the prices of its items.
SPECIALS = (
    ("Cloverdell", "Milk and Eggs", "Milk", {"Whole Milk": 1.5}),
    ("Cloverdell", "Milk and Eggs", "Eggs", {"Eggs": 2.6}),
    ("Whiskerby", "Pets", "Pet Food", {"Cat Food": 9.5}),
    ("Brightwash", "Household", "Laundry", {"Laundry Liquid": 6.2}),
    ("Pearlmint", "Toiletries", "Dental Care", {"Toothpaste": 2.4}),
    ("Ironvale", "Kitchenware", "Appliances", {"Kettle": 24.0, "Toaster": 28.0, "Blender": 39.0}),
    ("Ironvale", "Kitchenware", "Cookware", {"Frying Pan": 19.0}),
    ("Aldermoor", "Clothing", "Basics", {"Socks": 6.0, "T-Shirt": 9.0, "Scarf": 12.0}),
    ("Tessary", "Clothing", "Sportswear", {"Running Top": 18.0, "Leggings": 22.0, "Sports Cap": 11.0}),
    ("Quillfern", "Stationery", "Writing", {"Notebook": 5.0, "Fountain Pen": 14.0, "Desk Planner": 8.0}),
    ("Voltwick", "Electronics", "Gadgets", {"Earbuds": 29.0, "Power Bank": 21.0, "Pocket Speaker": 34.0}),
    ("Lumessa", "Beauty", "Skin Care", {"Face Serum": 16.0, "Night Cream": 13.0, "Cleanser": 8.0}),
)

# The categories with a choice tree have an item for every combination of their attributes. Sizes carry the price.
TREE_ATTRIBUTES = {
    "Coffee": {
        "brand": ("Altura", "Kivuli", "Morning Ember"),
        "roast": ("Medium Roast", "Dark Roast"),
        "size": ("250 g", "500 g", "1 kg"),
    },
    "Yogurt": {
        "brand": ("Cloverdell", "Hellasa", "Moorlea"),
        "flavour": ("Strawberry", "Natural", "Vanilla", "Peach"),
        "size": ("150 g", "450 g"),
    },
}
TREE_SUPPLIERS = {"Coffee": "Quayside Roasters", "Yogurt": "Three Rivers Dairy"}
SIZE_PRICES = {"250 g": 3.9, "500 g": 6.9, "1 kg": 12.5, "150 g": 0.9, "450 g": 2.1}
TEA_PRICE = 2.6

SUPPLIERS = ("Ashgrove Trading", "Bexley and Stone", "Corran Wholesale", "Dunmore Supply", "Eastwick Goods")
