import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from sklearn.linear_model import Ridge
from statsmodels.discrete.conditional_models import ConditionalLogit

from endcap.upsell import blend, links, matrices
from endcap.upsell.shoppers import fit_shoppers
from endcap.upsell.signals import Options, fit_signals

OPTIONS = Options(half_life_days=120, neighbours=100, use_shoppers=True)


@pytest.mark.parametrize("block_work", [10, 10**9])
@pytest.mark.parametrize("seed", range(3))
def test_top_neighbours_match_a_dense_product_with_ties_to_the_lowest_column(monkeypatch, block_work, seed):
    monkeypatch.setattr(matrices, "BLOCK_WORK", block_work)
    dense = (np.random.default_rng(seed).random((40, 25)) < 0.2).astype(np.float32)
    expected = dense.T @ dense
    np.fill_diagonal(expected, 0)
    np.put_along_axis(expected, np.argsort(-expected, axis=1, kind="stable")[:, 4:], 0, axis=1)
    assert (matrices.top_neighbours(sparse.csr_array(dense.T), sparse.csr_array(dense), 4).toarray() == expected).all()


def test_the_published_weight_is_cosine_times_conditional_probability(make_shop, random_baskets):
    history = make_shop(random_baskets, 30).history(0)
    weights = links.weighted_sum(history, np.ones(30, bool), 100).toarray()
    holding = [{n for n, basket in enumerate(random_baskets) if product in basket} for product in range(30)]
    for i, j in np.ndindex(30, 30):
        both = len(holding[i] & holding[j]) * (i != j)
        assert weights[i, j] == approx(both / (len(holding[i]) * len(holding[j])) ** 0.5 * both / len(holding[i]), 1e-5)


def test_the_regression_is_a_ridge_fit_of_each_product_on_the_others(make_shop, random_baskets):
    history = make_shop(random_baskets, 30).history(0)
    weights = history.weights(120, 0.5)
    baskets = history.baskets.toarray().astype(float)
    roots = np.sqrt(6 + 0.3 * weights @ baskets[:, 1:])
    ridge = Ridge(1, fit_intercept=False).fit(baskets[:, 1:] / roots, baskets[:, 0], weights)
    assert links.regression(history, weights, 100).toarray()[1:, 0] == approx(ridge.coef_ / roots, abs=1e-5)


def test_a_product_never_sold_is_linked_to_those_named_like_it(make_shop):
    names = ["Pink Regency Teacup", "Green Regency Teacup", "Pink Doormat", "Lantern", "Rose Regency Teacup"]
    history = make_shop([[0], [1], [2], [3]], 5, product_name=names).history(0)
    alike = links.alike(history, np.ones(4), np.ones(5, bool)).toarray()
    assert alike[4].nonzero()[0].tolist() == [0, 1]
    assert alike[0, 1] > alike[0, 2] > alike[0, 3] == 0


def test_a_cart_brings_what_its_likely_owner_buys_on_other_trips(make_shop):
    baskets, customers = [[0], [1], [2], [3]] * 50, [1, 1, 2, 2] * 50
    history = make_shop(baskets, 4, customers=customers).history(0)
    cart = sparse.csr_array([[1.0, 0, 0, 0]])
    [signal] = fit_shoppers(history, np.ones(200), 100, is_on=True).signal(cart).toarray()
    assert signal[1] > signal[2] == signal[3] == 0
    assert fit_shoppers(history, np.ones(200), 100, is_on=False).favourites.shape == (0, 4)


def test_anonymous_baskets_are_never_one_shopper(make_shop):
    history = make_shop([[0], [1]] * 50, 2).history(0)
    [signal] = fit_shoppers(history, np.ones(100), 100, is_on=True).signal(sparse.csr_array([[1.0, 0]])).toarray()
    assert signal[1] == 0


def test_candidates_hold_the_sums_of_the_links_and_nothing_in_the_cart(make_shop, random_baskets):
    shop = make_shop(random_baskets, 30, periods=2, category=list("abc") * 10)
    carts, signals = shop.carts(0, 50).contents, fit_signals(shop.history(1), np.ones(30, bool), OPTIONS)
    sums = sparse.hstack([carts @ signals.links, signals.shoppers.signal(carts)]).toarray().reshape(50, 4, 30)
    for (products, values), cart, expected in zip(
        signals.candidates(carts), carts.toarray(), sums.clip(0), strict=True
    ):
        assert sorted(products) == np.flatnonzero(expected.any(axis=0) & (cart == 0)).tolist()
        assert values == approx(expected[:, products])


def test_the_logit_matches_statsmodels(monkeypatch):
    monkeypatch.setattr(blend, "PULL_TO_START", 1e-9)
    rng = np.random.default_rng(0)
    terms = rng.normal(size=(200, 4, 3))
    order = np.argsort(-(terms @ [1, -0.5, 0] + rng.gumbel(size=(200, 4))), axis=1)
    terms = np.take_along_axis(terms, order[..., None], axis=1).reshape(-1, 3)
    expected = ConditionalLogit(np.tile([1, 0, 0, 0], 200), terms, groups=np.repeat(range(200), 4)).fit(disp=0).params
    assert blend.fit_logit(terms, [np.zeros(4)] * 200, np.zeros(3)) == approx(expected, abs=2e-3)


def test_with_too_few_carts_the_blend_keeps_its_starting_weights(make_shop):
    shop = make_shop([[0, 1], [1, 2]] * 4, 3, periods=4)
    carts = shop.carts(1, 100)
    chosen = blend.choose_blend(fit_signals(shop.history(2), carts.products, OPTIONS), carts)
    assert chosen.cart_count == 0
    assert {name: w for name, w in zip(blend.TERM_NAMES, chosen.weights, strict=True) if w} == blend.STARTING_WEIGHTS
