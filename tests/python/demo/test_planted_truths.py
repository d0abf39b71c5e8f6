"""Each planted truth shows in the raw tables to a plain analysis that shares no code with endcap's methods."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score
from statsmodels.stats.contingency_tables import StratifiedTable, Table2x2

from endcap.demo import truth

WEEK = pd.Timedelta(days=7)


def monthly_counts(rows, time_column, customers):
    cells = customers.get_indexer(rows.customer_id) * 12 + rows[time_column].dt.month.to_numpy() - 1
    return np.bincount(cells[cells >= 0], minlength=len(customers) * 12).reshape(-1, 12)


def browse_strata(shop, brand, genders):
    """2x2 tables of a view last month against a purchase this month, by activity band and earlier purchase."""
    customers = pd.Index(shop.customers.customer_id[shop.customers.gender.isin(genders)])
    events = shop.linked_events
    activity = monthly_counts(events, "occurred_at", customers)[:, :-1]
    views = events[(events.event_type == "view") & (events.brand == brand)]
    viewed = monthly_counts(views, "occurred_at", customers)[:, :-1] > 0
    bought = monthly_counts(shop.purchases[shop.purchases.brand == brand], "purchased_at", customers) > 0
    stratum = 2 * np.digitize(activity, [1, 2, 4, 8, 16, 32]) + (bought.cumsum(axis=1) > 0)[:, :-1]
    tables = np.zeros((2, 2, stratum.max() + 1))
    np.add.at(tables, (1 - viewed, 1 - bought[:, 1:], stratum), 1)
    return tables


@pytest.mark.parametrize("brand", truth.BROWSE_ODDS_RATIOS)
def test_adjusting_recovers_the_browse_effect_that_the_crude_ratio_inflates(shop, brand):
    for gender, planted in truth.BROWSE_ODDS_RATIOS[brand].items():
        tables = browse_strata(shop, brand, [gender])
        low, high = StratifiedTable(tables).oddsratio_pooled_confint(alpha=0.002)
        assert low < planted < high < 2.5 * low
        assert Table2x2(tables.sum(axis=2)).oddsratio > 1.5 * planted


def test_browse_brands_sell_only_in_stores_and_stay_sold(shop):
    lines = shop.lines[shop.lines.brand.isin(truth.BROWSE_ODDS_RATIOS)]
    assert set(zip(lines.channel, lines.quantity, strict=True)) == {("store", 1)}


@pytest.mark.parametrize(("first", "second"), truth.COMPLEMENTS)
def test_a_complement_is_the_commonest_companion(shop, first, second):
    baskets = shop.purchases.basket[shop.purchases.product_name == first]
    companions = shop.purchases.product_name[shop.purchases.basket.isin(baskets)].value_counts().drop(first)
    assert companions.idxmax() == second
    assert companions.max() / len(baskets) == approx(truth.COMPLEMENTS[first, second], abs=0.04)


@pytest.mark.parametrize(("name", "days"), truth.REPURCHASE_DAYS.items())
def test_staples_come_back_at_their_interval(shop, name, days):
    gaps = shop.purchases[shop.purchases.product_name == name].groupby("customer_id").day.diff()
    assert gaps.dt.days.median() == approx(days, abs=1)


def test_durables_do_not_come_back(shop):
    bought = shop.purchases[shop.purchases.product_name.isin(truth.DURABLES)]
    times = bought.groupby(["customer_id", "product_name"]).size()
    assert len(times) > 1000
    assert times.max() == 1


def test_similar_customers_tell_what_someone_will_try(shop):
    bought = shop.purchases.groupby(["customer_id", "product_id"]).size().unstack(fill_value=0).to_numpy() > 0
    known, hidden = bought[:, ::2].astype(np.float32), bought[:300, 1::2]
    similarity = known[:300] @ known[300:].T / np.sqrt(known[300:].sum(axis=1) + 1)
    votes = bought[300:, 1::2][np.argsort(-similarity, axis=1)[:, :100]].sum(axis=1)
    neighbour_hits = np.take_along_axis(hidden, np.argsort(-votes, axis=1)[:, :10], axis=1).sum()
    popular_hits = hidden[:, np.argsort(-bought[300:, 1::2].sum(axis=0))[:10]].sum()
    assert neighbour_hits > 1.3 * popular_hits


def test_each_region_favours_its_category(shop):
    sales = shop.purchases.groupby(["retailer", "region", "category"]).size().unstack()
    shares = sales.div(sales.sum(axis=1), axis=0)
    assert (shares / shares.mean()).idxmax(axis=1).to_dict() == truth.REGION_CATEGORIES


def category_purchases(shop, category):
    return shop.purchases[shop.purchases.category == category].dropna(subset="customer_id")


@pytest.mark.parametrize(("category", "order"), truth.CHOICE_ORDER.items())
def test_clustering_on_yules_q_finds_the_nests(shop, category, order):
    counts = category_purchases(shop, category).groupby(["customer_id", "product_id"]).size().unstack(fill_value=0)
    bought = (counts.to_numpy() > 0).astype(float)
    alike, unlike = (bought.T @ bought) * ((1 - bought).T @ (1 - bought)), bought.T @ (1 - bought)
    q = (alike - unlike * unlike.T) / (alike + unlike * unlike.T)
    nests = shop.products.set_index("product_id").loc[counts.columns, order[0]]
    clusters = fcluster(linkage(squareform(1 - q, checks=False), "average"), nests.nunique(), "maxclust")
    assert adjusted_rand_score(nests, clusters) == 1


@pytest.mark.parametrize(("category", "order"), truth.CHOICE_ORDER.items())
def test_loyalty_follows_the_order_of_attributes(shop, category, order):
    bought = category_purchases(shop, category)
    before = bought.groupby("customer_id")[list(order)].shift().dropna()
    kept = (bought.loc[before.index, list(order)] == before).mean()
    chance = pd.Series({name: (bought[name].value_counts(normalize=True) ** 2).sum() for name in order})
    first, second, third = (kept - chance) / (1 - chance)
    assert first == approx(truth.NEST_LOYALTY**2, abs=0.03)
    assert second == approx((truth.NEST_LOYALTY * truth.SUBNEST_LOYALTY) ** 2, abs=0.03)
    assert abs(third) < second / 3  # not quite 0: a gap on the shelf leaves some subnests with one item


def test_the_shelf_changes_on_the_planted_days(shop):
    sold = shop.lines.groupby("product_name").day.agg(["min", "max"])
    assert sold.loc[list(truth.DELISTED), "max"].max().date() == truth.DELISTED_ON - pd.Timedelta(days=1)
    assert sold.loc[truth.LAUNCHED, "min"].date() == truth.LAUNCHED_ON
    assert set(shop.products.product_name[~shop.products.is_available]) == {*truth.DELISTED, truth.REPLACED}
    assert sold.loc[truth.REPLACED, "max"].date() < truth.REPLACED_ON <= sold.loc[truth.SUCCESSOR, "min"].date()
    assert sold.loc[truth.OUT_OF_STOCK, "max"].date() < truth.OUT_OF_STOCK_FROM


def test_the_planted_share_of_delisted_demand_walks_away(shop):
    bought = shop.purchases[shop.purchases.category.isin(truth.CHOICE_ORDER)]
    bought = bought[bought.customer_id.str[1:].astype(float) % truth.LAPSES_EVERY != 0]
    is_before = bought.day < pd.Timestamp(truth.DELISTED_ON)
    days_before = (truth.DELISTED_ON - truth.FIRST_DAY).days
    daily_loss = is_before.sum() / days_before - (~is_before).sum() / (truth.DAYS - days_before)
    daily_delisted = bought.product_name.isin(truth.DELISTED).sum() / days_before
    assert daily_loss / daily_delisted == approx(truth.WALK_AWAY_SHARE, abs=0.1)


def test_carts_checkouts_and_bursts_of_views_come_before_orders(shop):
    events = shop.events.assign(week=(shop.events.occurred_at - pd.Timestamp(truth.FIRST_DAY)) // WEEK)
    weekly = events.groupby(["customer_id", "week", "event_type"]).size().unstack(fill_value=0)
    ordered = weekly.index[weekly.purchase > 0]
    weekly = weekly[weekly.purchase == 0].reset_index()
    orders_next = pd.Series(pd.MultiIndex.from_arrays([weekly.customer_id, weekly.week + 1]).isin(ordered))
    quiet = orders_next[(weekly["view"] < 4) & (weekly.cart == 0)].mean()
    burst = orders_next[(weekly["view"] >= 4) & (weekly.cart == 0)].mean()
    cart, checkout = orders_next[weekly.cart > 0].mean(), orders_next[weekly.checkout > 0].mean()
    assert 1.5 * quiet < burst < cart < checkout
    assert cart > 10 * quiet
