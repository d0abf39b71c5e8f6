"""The default similarity: Yule's Q against what chance would give, and distances between the items' rows of it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from endcap.decision_tree.matrices import counts_by_group, ratio, row_sizes, weighted_product
from endcap.decision_tree.trips import Trips

HEAVY_BUYER_DISCOUNT = 0.75  # each pair among k items of one customer or basket weighs (k - 1) ** -0.75
SWITCH_WEIGHT = 0.2  # of the evidence; the rest is shared customers
PRIOR_CUSTOMER_PAIRS = 2.0  # added to both the observed and the expected count
PRIOR_BASKET_PAIRS = 0.3
COMPANY_WEIGHT = 0.7
FAINT_LENGTH = 0.15  # shorter profiles are padded with a shared part, so items with no marked pattern come out alike
PERIOD_DAYS = 28
SURE_SALES = 60  # past this, the chance of selling none would be a subnormal float, and slow to multiply
BEST_SELLER_SHARE = 0.1  # of the pairs; where no item has more, the totals are near enough
MOST_FITTING_ROUNDS = 40
SMOOTHING_ROUNDS = 3
UNSMOOTHED_SHARE = 0.25  # keeps the branches inside a tight group apart


@dataclass(frozen=True)
class Likeness:
    """Yule's (r - 1) / (r + 1) for each pair of items, where r is observed over expected, shrunk towards 1."""

    q: np.ndarray  # from shared customers and switches
    company: np.ndarray  # from shared baskets

    @classmethod
    def of(cls, trips: Trips) -> "Likeness":
        """Two items are expected to meet only as far as they were on sale in the same stores and periods."""
        bought, switches = trips.bought, trips.switches
        first, last = trips.customer_starts[:-1], trips.customer_starts[1:] - 1
        home_store = np.unique(trips.store[last], return_inverse=True)[1]
        same_stores = _overlap(counts_by_group(bought, home_store))
        same_cohorts = _overlap(counts_by_group(bought, _period((trips.day[first] + trips.day[last]) // 2)))
        period = _period(switches.day)
        same_times = _overlap(counts_by_group(switches.dropped, period) + counts_by_group(switches.taken, period))
        same_shelves = same_stores * same_times

        shared, switched = _pair_counts(trips.bought, keep_total=True), switches.counts + switches.counts.T
        switched *= SWITCH_WEIGHT * ratio(shared.sum(), switched.sum())
        shared *= 1 - SWITCH_WEIGHT
        expected = _expected(shared, same_stores * same_cohorts) + _expected(switched, same_shelves)
        together = _pair_counts(trips.by_trip, keep_total=False)
        return cls(
            q=_shrunk_q(shared + switched, expected, PRIOR_CUSTOMER_PAIRS),
            company=_shrunk_q(together, _expected(together, same_shelves), PRIOR_BASKET_PAIRS),
        )

    def cosines(self) -> np.ndarray:
        """Of the items' profiles, their two rows side by side: substitutes share buyers, and keep the same company.

        A row of company counts in full only where it is as marked as the row of Q, since faint rows are noise.
        """
        q, company = _with_self(self.q), _with_self(self.company)
        company *= COMPANY_WEIGHT * ratio(_lengths(q), np.maximum(_lengths(company), _lengths(q)))
        products = q @ q.T + company @ company.T
        faintness = np.sqrt(np.maximum(FAINT_LENGTH**2 - products.diagonal(), 0))
        return _cosines(products + np.outer(faintness, faintness))


def adjusted_distances(trips: Trips, min_pair_baskets: int) -> np.ndarray:
    """The root of 1 - the cosine of two profiles, after each is averaged with those like it to cancel noise."""
    cosine = unsmoothed = Likeness.of(trips).cosines()
    for _ in range(SMOOTHING_ROUNDS):
        pull = np.maximum(cosine, 0)
        pull *= pull * pull
        pull = ratio(pull, np.sqrt(pull.sum(axis=0)))  # so that no large group swallows a small one
        pull[pull < 1e-6] = 0  # products of tinier floats are subnormal, and many times slower
        cosine = _cosines(pull @ cosine @ pull.T)
    return np.sqrt(np.maximum(1 - (1 - UNSMOOTHED_SHARE) * cosine - UNSMOOTHED_SHARE * unsmoothed, 0))


def _pair_counts(matrix: sparse.csr_array, keep_total: bool) -> np.ndarray:
    """The rows that hold each two items, with the pairs of a full row discounted."""
    others = row_sizes(matrix) - 1.0
    weights, pairs = np.maximum(others, 1) ** -HEAVY_BUYER_DISCOUNT, others * (others + 1)
    counts = weighted_product(matrix, matrix, weights * ratio(pairs.sum(), weights @ pairs) if keep_total else weights)
    np.fill_diagonal(counts, 0)
    return counts


def _shrunk_q(observed: np.ndarray, expected: np.ndarray, prior: float) -> np.ndarray:
    return (observed - expected) / (observed + expected + 2 * prior)


def _period(day: np.ndarray) -> np.ndarray:
    return np.unique(day // PERIOD_DAYS, return_inverse=True)[1]


def _overlap(counts: np.ndarray) -> np.ndarray:
    """How much more than at random two items are on sale in the same groups (stores or periods; rows of `counts`).

    An item that a group never bought counts as missing there only as far as a sale was to be expected.
    """
    weight = ratio(counts.sum(axis=1, keepdims=True), counts.sum())
    to_expect = np.minimum(weight * counts.sum(axis=0), SURE_SALES).astype(np.float32)
    is_on_sale = np.where(counts > 0, 1, np.exp(to_expect / -3))
    scaled = (np.sqrt(weight) * ratio(is_on_sale, weight.T @ is_on_sale)).astype(np.float32)
    return scaled.T @ scaled  # a matrix by itself takes half the time of any other product


def _expected(observed: np.ndarray, overlap: np.ndarray) -> np.ndarray:
    """The same total of pairs, dealt out by each item's own total and by the chance to meet."""
    totals = observed.sum(axis=1)
    appeal = _appeal(totals)
    expected = np.outer(appeal, appeal) * overlap
    np.fill_diagonal(expected, 0)
    return expected * ratio(totals.sum(), expected.sum())


def _appeal(totals: np.ndarray) -> np.ndarray:
    """Shares x with x (1 - x) in proportion to the totals, since no item pairs with itself.

    The totals alone understate a best seller, and its pairs would then look like a pattern that every sample repeats.
    """
    appeal = ratio(totals, totals.sum())
    for _ in range(MOST_FITTING_ROUNDS if appeal.max() > BEST_SELLER_SHARE else 0):
        previous, appeal = appeal, np.sqrt(appeal * totals / (1 - appeal))
        appeal /= appeal.sum()
        if (abs(appeal - previous) <= 1e-3 * previous).all():
            break
    return appeal


def _with_self(q: np.ndarray) -> np.ndarray:
    """An item is taken to be as close to itself as to its closest neighbour."""
    rows = q.astype(np.float32)
    np.fill_diagonal(rows, rows.max(axis=1))
    return rows


def _lengths(rows: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]


def _cosines(dot_products: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(dot_products.diagonal())
    return ratio(ratio(dot_products, lengths), lengths[:, None])
