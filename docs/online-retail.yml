columns:
  transactions:
    basket_id: InvoiceNo
    product_id: StockCode
    purchased_at: InvoiceDate
  products:
    product_id: StockCode
    product_name: Description
non_merchandise_products: [POST, DOT, M, m, C2, D, S, B, BANK CHARGES, AMAZONFEE, CRUK]
