"""Weekly sales drawn from known rates."""

import numpy as np
from pytest import approx

from endcap.decision_tree.review import patterns
from endcap.decision_tree.review.exits import departures
from endcap.decision_tree.review.forecast import forecast, plain_rates
from endcap.decision_tree.review.history import History

WEEKS = np.arange(52)  # ago


def drawn(rates, seed):
    """From each product's (row) rate in each week (column), at a price of 2."""
    buyers = np.random.default_rng(seed).poisson(rates).astype(float)
    product, week = np.nonzero(buyers)
    return History(product, week, buyers[product, week], 2 * buyers[product, week], len(rates))


def among_steady(*planted, seed):
    """The planted products come first, before 500 steady ones."""
    steady = np.random.default_rng(seed).lognormal(0, 1.5, (500, 1)) * np.ones(len(planted[0]))
    return drawn(np.vstack([*planted, steady]), seed)


def test_the_slowest_fifth_sells_what_is_stated_and_the_interval_holds(seed):
    rates = np.random.default_rng(seed).lognormal(-1.5, 1.2, (6000, 1)) * np.ones(52)
    history = drawn(rates, seed)
    past, later = history.before(12), history.total(history.demand, history.window(0, 12)) / 12
    found, on_sale = forecast(past, np.zeros(6000, int)), np.flatnonzero(past.sold_within(8))

    def stated_over_later(values):
        cut = on_sale[np.argsort(values[on_sale], kind="stable")[: len(on_sale) // 5]]
        return values[cut].sum() / later[cut].sum()

    assert stated_over_later(found.demand) == approx(1.1, abs=0.15)  # a little high, as these products never fade
    assert stated_over_later(plain_rates(past, 12)["whole_history"]) < 0.92
    low, high = found.interval(found.demand)
    assert np.mean(((low <= later) & (later <= high))[on_sale]) == approx(0.9, abs=0.05)


def test_last_years_same_weeks_lift_a_product_whose_season_is_ahead(seed):
    weeks = np.arange(130)
    seasons = [np.where((weeks + shift) % 52 >= 40, 12, 1) for shift in np.arange(200) % 52]
    found = forecast(among_steady(*seasons, seed=seed), np.arange(700))
    is_ahead, is_half_a_year_off = np.arange(200) % 52 == 0, np.arange(200) % 52 == 26
    assert found.demand[:200][is_ahead].mean() > 3 * found.demand[:200][is_half_a_year_off].mean()


def test_each_pattern_is_found_where_it_was_planted_and_seldom_elsewhere(seed):
    history = among_steady(
        np.where((WEEKS > 20) & (WEEKS < 32), 15, 1),  # a season
        np.where(WEEKS < 7, 0, 8),  # out of stock
        np.where((WEEKS > 2) & (WEEKS < 11), 0, 8),  # and back
        np.where(WEEKS < 8, 6, 0),  # a launch
        WEEKS / 20,  # fading away
        seed=seed,
    )
    gaps = patterns.absences(history)
    assert np.flatnonzero(patterns.is_out_of_season(history)[:4]).tolist() == [0]
    assert np.flatnonzero(gaps.stop[:4]).tolist() == [1, 2]
    assert (gaps.start[2], gaps.stop[2]) == (3, 11)
    assert np.flatnonzero(patterns.is_new(history)[:5]).tolist() == [3]
    assert (patterns.is_new(history) | (gaps.stop > 0) | patterns.is_out_of_season(history))[5:].mean() < 0.01
    assert forecast(history, np.zeros(505, int)).demand[2] == approx(16, rel=0.25)


def test_one_late_sale_is_no_launch_and_a_shut_shop_no_absence():
    history = among_steady(np.zeros(52), seed=0)
    is_open = (history.week < 2) | (history.week > 6)
    columns = (history.product, history.week, history.buyers, history.demand)
    shut = History(*(np.r_[first, column[is_open]] for first, column in zip([0, 1, 1, 2], columns, strict=True)), 501)
    assert not patterns.is_new(shut)[0]
    assert (patterns.absences(shut).stop > 0).mean() < 0.01


def test_a_successor_and_a_seasons_end_are_told_from_a_delisting(seed):
    leaves = np.where(WEEKS >= 20, 10, 0)
    history = among_steady(leaves, leaves, 10 - leaves, leaves, 2 + leaves, np.where(WEEKS < 36, leaves, 0), seed=seed)
    kinds, families = np.r_[0, 0, 0, 1, 1, np.zeros(501, int)], np.r_[0, 1, 1, np.arange(2, 505)]
    left_as, successor = departures(history, kinds, families)
    assert left_as[:6].tolist() == ["delisted", "replaced", None, "season_ended", None, "season_ended"]
    assert successor[1] == 2 and not left_as[6:].any()
