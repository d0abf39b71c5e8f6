select *
from (
    values
    (1, 1, 'P1', 501, timestamp '2024-01-05 10:00'),
    (1, 1, 'P2', 501, timestamp '2024-01-05 10:00'),
    (2, 1, 'P3', 502, timestamp '2024-01-05 10:01'),
    (1, 2, 'P1', 502, timestamp '2024-02-09 11:00')
) as till (till, receipt, sku, card, rung_at)
