"""What people have lately looked at online."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

CART_WEIGHT = 3  # in views


@dataclass(frozen=True)
class Looks:
    """People by products. Views and carts have faded with a half-life of a week."""

    views: sparse.csr_array
    carts: sparse.csr_array
    freshness: sparse.csr_array  # 1 / (1 + days since the last look)

    @classmethod
    def of(cls, browsing: pd.DataFrame, key: str, people: np.ndarray, product_count: int) -> Self:
        """`browsing` is int_endcap__next_browsing in order of `key`, with each product's number as `item`."""
        first, last = np.searchsorted(browsing[key], [people.min(initial=2**31 - 1), people.max(initial=0) + 1])
        near = browsing.iloc[first:last]
        rows = pd.Index(people).get_indexer(near[key])
        near, rows = near[rows >= 0], rows[rows >= 0]
        return cls(
            *(
                sparse.csr_array((values.to_numpy(np.float32), (rows, near["item"])), (len(people), product_count))
                for values in (near["views"], near["carts"], 1 / (1 + near["days_since_look"]))
            )
        )

    @property
    def interest(self) -> sparse.csr_array:
        return self.views + CART_WEIGHT * self.carts
