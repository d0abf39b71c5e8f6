select
    feed,
    kind,
    day,
    row_count,
    expected_count,
    is_gap
from {{ ref('int_endcap__coverage') }}
