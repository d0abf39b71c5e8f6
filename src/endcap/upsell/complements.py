"""Which products meet the same need, and which others a product makes clearly likelier."""

import numpy as np
import pandas as pd
from scipy import sparse

from endcap.top import best_entries
from endcap.upsell.matrices import scaled, top_neighbours
from endcap.upsell.shop import History

MANY_CATEGORIES = 100  # where there are this many, each is one kind of thing
LEAST_LIFT = 1.5
STANDARD_ERRORS = 2
FEWEST_BASKETS = 4  # fewer are within those errors of a single one
CONSIDERED, KEPT = 100, 20


def needs_of(products: pd.DataFrame) -> np.ndarray:
    """A number shared by substitutes: those of a subcategory, else of a category, else whose names end in one word."""
    subcategory = products.subcategory.mask(
        products.category.notna() & (products.category.nunique() >= MANY_CATEGORIES)
    )
    is_unsorted = products.category.isna() & subcategory.isna()
    last_word = products.product_name[is_unsorted].str.lower().str.extract(r"([^\W\d]{3,}?)s?\b(?!.*[^\W\d]{3})")[0]
    keys = pd.DataFrame({"category": products.category, "subcategory": subcategory, "word": last_word})
    numbers = keys.groupby(list(keys), dropna=False).ngroup().to_numpy()
    return np.where(keys.isna().all(axis=1), -1 - np.arange(len(keys)), numbers).astype(np.int32)


def complements(history: History, sources: np.ndarray, needs: np.ndarray) -> sparse.csr_array:
    """For each of `sources`, the products of other needs that share its baskets well above chance.

    Chance allows for the baskets' sizes, since in a large basket everything is likelier.
    """
    places = history.by_product @ (history.sizes - 1.0) + 1e-9  # beside the product, in all its baskets
    damping = (places**-0.5).astype(np.float32)
    is_common = history.basket_counts >= FEWEST_BASKETS
    found = top_neighbours(
        scaled(history.by_product, rows=sources & is_common),
        scaled(history.baskets, columns=history.is_offerable & is_common),
        CONSIDERED,
        lambda together, columns: together * damping[columns],
        least=FEWEST_BASKETS,
    )
    rows, columns = np.repeat(np.arange(len(places)), np.diff(found.indptr)), found.indices
    together, expected = (found.data / damping[columns]).round(), places[rows] * places[columns] / places.sum()
    fewest = np.maximum(np.sqrt(together) - STANDARD_ERRORS / 2, 0) ** 2
    found.data *= (fewest >= LEAST_LIFT * expected) & (needs[rows] != needs[columns])
    found.eliminate_zeros()
    return best_entries(found, KEPT)
