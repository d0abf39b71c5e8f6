select * from values (1, 'P1'), (1, 'P2'), (2, 'P1'), (2, 'P3'), (3, 'P1'), (3, 'P2') as lines (basket_id, product_id)
