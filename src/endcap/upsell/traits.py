"""What products have in common, apart from their baskets."""

import pandas as pd
from scipy import sparse

from endcap.upsell.matrices import ones

GROUPS = [["category"], ["subcategory"], ["brand"], ["supplier"], ["subcategory", "brand"], ["subcategory", "supplier"]]


def traits_of(products: pd.DataFrame) -> sparse.csr_array:
    """Products by traits: each word of the name, and each of GROUPS."""
    products = products.reset_index(drop=True)
    name_of_product, names = pd.factorize(products.product_name.fillna(""))
    words = pd.Series(names).str.lower().str.findall(r"\w\w+").explode().dropna()
    groups = [_holders(products.groupby(columns).ngroup().dropna(), len(products)) for columns in GROUPS]
    return sparse.hstack([_holders(words, len(names))[name_of_product], *groups], format="csr")


def _holders(values: pd.Series, row_count: int) -> sparse.csr_array:
    """Whether each row, as numbered by the index, holds each distinct value."""
    codes, distinct = pd.factorize(values)
    return ones(values.index.to_numpy(), codes, (row_count, len(distinct))).sign()
