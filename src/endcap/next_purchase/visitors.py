"""Lists for visitors who have looked at products and have not yet bought."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax

from endcap.next_purchase.browsing import Looks
from endcap.next_purchase.metrics import measures
from endcap.next_purchase.options import DEPTH
from endcap.next_purchase.ranking import Ranking, Reason, entries_at
from endcap.next_purchase.rules import kinds_open_to
from endcap.next_purchase.shop import Shop
from endcap.top import best_columns

MODELS = ("browsing", "lately_viewed", "popular")  # the last two are baselines
BLOCK_VISITORS = 10_000
# A conditional logit. Few shops have enough first baskets to fit one, so the weights are fixed.
LOOKED_AT, CARTED, LOG_FRESHNESS, LOG_OTHER_LOOKS, LOG_SALES, LOG_SALES_IF_LOOKED_AT = 4.2, 0.35, 0.3, -0.7, 0.8, -0.35


def blocks(browsing: pd.DataFrame, shop: Shop) -> Iterator[tuple[np.ndarray, Looks]]:
    """Some visitors' keys, and their looks."""
    keys = browsing["visitor_key"].unique()
    for start in range(0, len(keys), BLOCK_VISITORS):
        some = keys[start : start + BLOCK_VISITORS]
        yield some, Looks.of(browsing, "visitor_key", some, len(shop.catalogue))


def first_basket(shop: Shop, looks: Looks, model: str, length: int) -> Ranking:
    """What they looked at, and the best sellers. A restricted kind needs to have been in their cart."""
    products, sales = shop.products, shop.column("sales_7_days")
    best = best_columns(np.where(products.is_offerable & (products.kind == 0), sales, -np.inf)[None], length)
    popular = Ranking.of(best, np.zeros((looks.views.shape[0], best.shape[1]), np.float32), Reason.BEST_SELLER)
    seen = Ranking.of_sparse(looks.freshness, Reason.LOOKED_AT)
    found = (
        popular if model == "popular" else seen.beside(popular.where(entries_at(looks.freshness, popular.items) == 0))
    )
    is_open = np.take_along_axis(kinds_open_to(looks.carts, products), products.kind[found.items], axis=1)
    found = found.where(products.is_offerable[found.items] & is_open)

    freshness, sold = np.maximum(found.scores, 0), sales[found.items]
    if model != MODELS[0]:
        return found.rescored(freshness + 1e-3 * sold / (sales.sum() + 1)).top(length)
    if_looked_at = (
        LOOKED_AT
        + CARTED * (entries_at(looks.carts, found.items) > 0)
        + LOG_FRESHNESS * np.log((freshness + 1e-6) / (freshness.max(axis=1, keepdims=True) + 1e-6))
        + LOG_OTHER_LOOKS * np.log(np.maximum(np.diff(looks.freshness.indptr), 1))[:, None]
        + LOG_SALES_IF_LOOKED_AT * np.log(sold / (sales.mean() + 1e-6) + 0.05)
    )
    utility = LOG_SALES * np.log(sold + 0.3) + (freshness > 0) * if_looked_at
    return found.rescored(softmax(np.where(found.is_filled, utility, -1e30), axis=1)).top(length)


def score_first_baskets(
    shop: Shop, browsing: pd.DataFrame, bought: pd.DataFrame, length: int
) -> dict[str, pd.DataFrame]:
    """By model, a row of measures for each visitor. `bought` has a visitor_key and an item, -1 if not yet on sale."""
    keys = np.intersect1d(browsing["visitor_key"], bought["visitor_key"])[:BLOCK_VISITORS]
    if not len(keys):
        return {}
    looks = Looks.of(browsing, "visitor_key", keys, len(shop.catalogue))
    bought = bought.assign(row=pd.Index(keys).get_indexer(bought["visitor_key"])).query("row >= 0")
    known, wanted = bought[bought["item"] >= 0], np.bincount(bought["row"])
    is_wanted = sparse.csr_array((np.ones(len(known), bool), (known["row"], known["item"])), looks.views.shape)
    unwanted = len(shop.catalogue) - is_wanted.sum(axis=1)
    rankings = {model: first_basket(shop, looks, model, DEPTH) for model in MODELS}
    return {
        model: pd.DataFrame(
            measures(entries_at(is_wanted, each.items) & each.is_filled, each.is_filled, wanted, unwanted, length)
        )
        for model, each in rankings.items()
    }
