"""Values as people and programs write them."""

from datetime import datetime

import pandas as pd
import pytest

from endcap.errors import InputError

AFTERNOON = datetime(2024, 3, 14, 14, 5)


def column(prepare, name, values, **settings):
    """What the values are read as, in their order."""
    lines = pd.DataFrame({"basket_id": range(len(values)), "product_id": "tea", name: values})
    db = prepare(transactions=lines.to_csv(index=False), **settings)
    return [value for (value,) in db.sql(f"select {name} from transactions order by row_number").fetchall()]


def test_every_spelling_of_one_moment(prepare):
    spellings = [
        *("2024-03-14 14:05", "14/03/2024 14:05", "14.03.2024 14.05", "14.03.24, 14.05.00", "14/03/2024 14h05"),
        *(
            "Thursday, March 14, 2024 2:05 PM",
            "Thu 14/03/2024 14:05",
            "14th March 2024 at 2.05 p.m.",
            "14-Mar-24 14:05",
        ),
        *("2024-03-14 14:05:00 PDT", "Thu Mar 14 14:05:00 PDT 2024", "Thu, 14 Mar 2024 21:05:00 GMT"),
        *("Thu Mar 14 2024 22:05:00 GMT+0100 (Central European Time)", "2024-03-14T21:05:00.000Z", "1710450300"),
        *("45365 14:05:00", "45365 0.586805556", "2024-03-14 00:00:00 14:05:00", "\uff12024-03-14 14:05"),
    ]
    found = column(prepare, "purchased_at", spellings, timezone="America/Los_Angeles")
    assert dict(zip(spellings, found, strict=True)) == dict.fromkeys(spellings, AFTERNOON)


def test_another_zones_abbreviation_is_not_guessed(prepare):
    assert column(prepare, "purchased_at", ["2024-03-14 14:05 CET", "2024-03-14 14:05 PST"], timezone="CET") == [
        AFTERNOON,
        None,
    ]


def test_a_weekday_does_not_hide_that_the_order_of_day_and_month_is_open(prepare):
    with pytest.raises(InputError, match="endcap_date_order"):
        column(prepare, "purchased_at", ["Fri 03/08/2019"])


@pytest.mark.parametrize(
    "amounts",
    [
        {"Rs. 120.50": 120.5, "Rs.1,20,000.00": 120000, "₹5": 5, "INR 7": 7, "Rs 9/-": 9, "-Rs. 2.50": -2.5},
        {"12,50 zł": 12.5, "1 200,00 zł": 1200, "PLN 3": 3, "-0,50 zł": -0.5},
        {"kr. 45,-": 45, "1.045,50 kr": 1045.5},
        {"$.50": 0.5, "US$ 4.00": 4, "($3.00)": -3, "$-1.25": -1.25, "2.00-": -2, "5 USD": 5},
        {"R 19.99": 19.99, "R5": 5},
    ],
    ids=["rupees", "złoty", "kroner", "dollars", "rand"],
)
def test_currencies_as_signs_and_letters(prepare, amounts):
    assert list(map(float, column(prepare, "amount", list(amounts)))) == list(amounts.values())


@pytest.mark.parametrize("amounts", [["€5.00", "JPY 800"], ["$5", "£5"], ["US$5", "CA$5"], ["5 EUR", "5 CHF"]])
def test_several_currencies_are_never_added_up(prepare, amounts):
    with pytest.raises(InputError, match="several currencies"):
        column(prepare, "amount", amounts)


def test_each_column_has_its_own_decimal_mark(prepare):
    db = prepare(transactions='basket_id,product_id,quantity,unit_price\n1,a,1.0,"0,95 €"\n1,b,1.250,"1.250,50 €"\n')
    assert db.sql("select quantity::double, unit_price::double from transactions order by 1").fetchall() == [
        (1, 0.95),
        (1.25, 1250.5),
    ]


def test_a_column_that_shows_no_mark_takes_the_others(prepare):
    db = prepare(transactions="basket_id;product_id;quantity;amount\n1;a;1,250;3,50\n")
    assert db.sql("select quantity::double from transactions").fetchall() == [(1.25,)]


@pytest.mark.parametrize("name", ["product_id", "customer_id", "store_id"])
def test_words_for_nothing_are_no_ids(prepare, name):
    words = ["nan", "\\N", "NULL", "#N/A", "<NA>", "None", "(blank)"]
    assert column(prepare, name, [*words, "NAN", "Nan"]) == [*[None] * len(words), "NAN", "Nan"]


def test_north_america_is_a_region(prepare):
    assert column(prepare, "region", ["NA", "\\N"]) == ["NA", None]


def test_a_status_says_what_was_cancelled(prepare):
    words = ["Shipped", "Cancelled", "REFUNDED", "no", "On hold", "lost"]
    assert column(prepare, "is_cancelled", words, status_names={"on hold": "cancelled"}) == [
        *("sold", "cancelled", "cancelled", "sold", "cancelled", None)
    ]


def test_a_column_that_has_only_our_name_is_passed_over_unless_it_is_mapped(prepare):
    lines = "basket_id,product_id,Channel,Quantity\n1,a,Example Cafe LLC,each\n"
    assert prepare(transactions=lines).sql("select unreadable_column from transactions").fetchall() == [(None,)]
    mapped = prepare(transactions=lines, columns={"transactions": {"channel": "Channel"}})
    assert mapped.sql("select unreadable_column from transactions").fetchall() == [("channel",)]
