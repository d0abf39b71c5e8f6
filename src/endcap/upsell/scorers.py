"""Each scorer turns carts into candidates with scores above zero. Best sellers follow them, and break ties."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from endcap.upsell import links
from endcap.upsell.blend import Blend
from endcap.upsell.matrices import largest, row_of
from endcap.upsell.shop import Carts, History
from endcap.upsell.signals import CARTS_AT_ONCE, Options, fit_signals

SCORERS = ("blend", "weighted_sum", "expert_rules", "best_sellers")
Scores = Iterator[tuple[np.ndarray, np.ndarray]]


def score(scorer: str, history: History, carts: Carts, blend: Blend, rules: pd.DataFrame, options: Options) -> Scores:
    if scorer == "blend":
        return blend.scores(fit_signals(history, carts.products, options), carts.contents)
    if scorer == "weighted_sum":
        return _weighted_sum(history, carts, options.neighbours)
    if scorer == "expert_rules":
        return _expert_rules(history, carts, rules)
    return ((np.zeros(0, int), np.zeros(0)) for _ in carts.hidden)


def top_offers(scores: Scores, history: History, carts: Carts, count: int) -> np.ndarray:
    """The first `count` offers for each cart, as endcap_upsell gives them; -1 where the shelf runs out."""
    ranks = history.best_seller_ranks
    best_sellers = np.argsort(ranks)
    best_sellers = best_sellers[history.is_offerable[best_sellers]]
    offers = np.full((len(carts.hidden), count), -1)
    for row, (products, values) in enumerate(scores):
        cart = row_of(carts.contents, row)[0].tolist()
        enough = count + len(cart)
        top = largest(values, ranks[products], enough)
        linked = products[top[np.lexsort((ranks[products[top]], -values[top]))]]
        in_order = list(dict.fromkeys([*cart, *linked.tolist(), *best_sellers[:enough].tolist()]))[len(cart) : enough]
        offers[row, : len(in_order)] = in_order
    return offers


def _weighted_sum(history: History, carts: Carts, neighbours: int) -> Scores:
    weights = links.weighted_sum(history, carts.products, neighbours).astype(float)
    for start in range(0, len(carts.hidden), CARTS_AT_ONCE):
        sums = carts.contents[start : start + CARTS_AT_ONCE] @ weights
        yield from (row_of(sums, row) for row in range(sums.shape[0]))


def _expert_rules(history: History, carts: Carts, rules: pd.DataFrame) -> Scores:
    """A rule applies when the cart has all its categories, and scores their number, so the most specific leads."""
    categories = history.products.category.str.lower().to_numpy(object, na_value=None)
    needs = [(offer, set(rule.cart_category)) for (_, offer), rule in rules.groupby(["rule_id", "offer_category"])]
    shelves = {offer: np.flatnonzero((categories == offer) & history.is_offerable) for offer, _ in needs}
    needs.sort(key=lambda rule: len(rule[1]))
    for row in range(len(carts.hidden)):
        in_cart = set(categories[row_of(carts.contents, row)[0]])
        sizes = {offer: len(needed) for offer, needed in needs if needed <= in_cart}
        products = np.concatenate([np.zeros(0, int), *(shelves[offer] for offer in sizes)])
        yield products, np.repeat(list(sizes.values()), [len(shelves[offer]) for offer in sizes])
