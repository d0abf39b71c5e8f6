select product_id, paired_product_id, confidence
from {{ ref('endcap', 'endcap__product_pairs') }}
