import pandas as pd
import pytest
from pytest import approx

from endcap.demo import simulate, truth


def test_the_seed_decides_the_shop():
    assert simulate(0.02, seed=1) == simulate(0.02, seed=1)
    assert simulate(0.02, seed=1).transactions != simulate(0.02, seed=2).transactions


def test_scale_multiplies_customers_and_rows_and_extends_the_catalogue():
    small, large = simulate(1, days=21), simulate(3, days=21)
    assert (len(small.customers), len(large.customers)) == (truth.CUSTOMERS, 3 * truth.CUSTOMERS)
    assert len(large.transactions) == approx(3 * len(small.transactions), rel=0.1)
    assert len(large.events) == approx(3 * len(small.events), rel=0.1)
    assert len(large.products) > 2 * len(small.products)
    assert large.products.slice(0, len(small.products)) == small.products
    assert len(large.products["product_name"].unique()) == len(large.products)


def test_days_sets_the_span_and_what_is_available_at_its_end():
    short = simulate(0.2, days=10)
    expected = set(pd.date_range(truth.FIRST_DAY, periods=10))
    assert set(short.transactions["purchased_at"].to_pandas().dt.normalize()) == expected
    assert set(short.events["occurred_at"].to_pandas().dt.normalize()) == expected
    assert list(short.products.to_pandas().query("not is_available").product_name) == [truth.LAUNCHED, truth.SUCCESSOR]


def test_the_smallest_shop_has_the_usual_column_types():
    smallest, usual = simulate(1 / truth.CUSTOMERS, days=1), simulate(0.02)
    assert [table.schema for table in vars(smallest).values()] == [table.schema for table in vars(usual).values()]


@pytest.mark.parametrize(
    ("name", "value"), [("scale", 0), ("scale", float("nan")), ("scale", float("inf")), ("days", 0), ("days", 1.5)]
)
def test_impossible_sizes_are_refused(name, value):
    with pytest.raises(ValueError, match=name):
        simulate(**{name: value})


def test_ids_refer_to_rows_that_exist(shop):
    assert len(shop.lines) == len(shop.transactions)
    assert set(shop.events.product_id.dropna()) <= set(shop.products.product_id)
    assert set(shop.transactions.customer_id.dropna()) | set(shop.identities.customer_id) <= set(
        shop.customers.customer_id
    )
    assert shop.customers.customer_id.is_unique
    assert shop.identities.visitor_id.is_unique


def test_receipt_numbers_restart_in_each_store_each_day(shop):
    baskets = shop.lines.drop_duplicates(["basket", "customer_id", "purchased_at", "retailer", "region", "channel"])
    assert baskets.basket.is_unique
    baskets = baskets[baskets.day < pd.Timestamp(truth.LAPSES_FROM)]  # after that, the lapsed leave gaps
    baskets = baskets.sort_values(["purchased_at", "basket_id"])
    place_in_day = baskets.groupby(["store_id", "day"]).cumcount() + 1
    assert (baskets.basket_id.str.removeprefix("R").astype(int) == place_in_day).all()


def test_every_return_undoes_an_earlier_purchase(shop):
    returns = shop.lines[shop.lines.quantity < 0].dropna(subset="customer_id")
    first_bought = shop.purchases.groupby(["customer_id", "product_id"]).day.min().rename("first_bought")
    returns = returns.join(first_bought, on=["customer_id", "product_id"])
    assert len(returns) > 1000
    assert (returns.first_bought < returns.day).all()
    assert (returns.amount < 0).all()


def test_the_till_data_is_untidy(shop):
    assert (shop.lines.quantity == 0).sum() > 100
    assert shop.lines.customer_id.isna().mean() == approx(1 - 1 / (1 + truth.GUESTS_PER_CUSTOMER), abs=0.02)
    bags = shop.lines[~shop.lines.is_merchandise]
    assert set(bags.product_name) == {truth.CARRIER_BAG}
    assert len(bags) / shop.purchases.query("channel == 'store'").basket.nunique() == approx(
        truth.CARRIER_BAG_SHARE, abs=0.01
    )


def test_some_customers_lack_demographics_or_consent(shop):
    assert list(shop.customers[["gender", "age"]].isna().mean()) == approx(
        [truth.MISSING_DEMOGRAPHIC_SHARE] * 2, abs=0.015
    )
    assert (~shop.customers.is_contactable).mean() == approx(truth.NOT_CONTACTABLE_SHARE, abs=0.01)


def test_some_visitors_are_unlinked_and_some_customers_have_two_devices(shop):
    assert 0.85 < len(shop.identities) / shop.events.customer_id.nunique() < 0.95
    assert (shop.identities.customer_id.value_counts() == 2).mean() == approx(truth.SECOND_DEVICE_SHARE, abs=0.04)


def test_online_lines_and_purchase_events_are_the_same_orders(shop):
    assert set(shop.events.event_type) == {"view", "category_view", "cart", "checkout", "purchase", "other"}
    online = shop.lines[shop.lines.channel == "online"]
    assert len(online) == (shop.events.event_type == "purchase").sum()
    events = shop.linked_events[shop.linked_events.event_type == "purchase"]
    online = online.dropna(subset="customer_id")
    assert set(zip(online.customer_id, online.purchased_at, online.product_id, strict=True)) == set(
        zip(events.customer_id, events.occurred_at, events.product_id, strict=True)
    )
