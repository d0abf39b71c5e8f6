columns:
  transactions:
    customer_id: household_id
    purchased_at: transaction_timestamp
    amount: sales_value
  products:
    product_name: [product_type, package_size, brand]
    category: product_category
    subcategory: product_type
    supplier: manufacturer_id
non_merchandise_categories: [COUPON/MISC ITEMS, FUEL, COUPON, COUPONS/STORE & MFG, BOTTLE DEPOSITS]
