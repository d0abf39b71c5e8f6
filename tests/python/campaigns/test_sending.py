"""The whole way: a Shopify export, a run, a campaign, a later export, a run, the read-out."""

from types import SimpleNamespace

import duckdb
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from pytest import approx

from endcap.command.cli import main

pytestmark = pytest.mark.journey

SENT = pd.Timestamp("2024-04-01")
ADDRESSES = np.array([f"{'-' * (number % 7 == 0)}person{number}@example.com" for number in range(600)])


def endcap(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), env={"ENDCAP_SALT": None}, catch_exceptions=False)


def export(path, orders):
    columns = {
        "Name": [f"#{1000 + number}" for number in range(len(orders))],
        "Email": orders.address.to_numpy(),
        "Financial Status": "paid",
        "Accepts Marketing": np.where(orders.address.isin(ADDRESSES[:50]), "no", "yes"),
        "Created at": orders.day.dt.strftime("%Y-%m-%d 10:00:00 +0000").to_numpy(),
        "Lineitem quantity": 1,
        "Lineitem name": orders.item.to_numpy(),
        "Lineitem price": 10,
    }
    pd.DataFrame(columns).to_csv(path, index=False)
    return "--transactions", path, "--preset", "shopify"


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("campaign"), np.random.default_rng(0)
    days, out = pd.date_range("2024-01-01", "2024-04-20"), folder / "out"
    day, person = np.nonzero(random.random((len(days), len(ADDRESSES))) < 0.1)
    orders = pd.DataFrame({"day": days[day], "address": ADDRESSES[person], "item": np.where(person % 2, "=Tea", "Jam")})
    options = "--set", "propensity_holdout_share=0.3", "--out", out
    assert endcap("run", *export(folder / "march.csv", orders[orders.day < SENT]), *options).exit_code == 0

    def campaign(name, *options):
        return endcap("campaign", name, "--list", "due", "--sent-at", SENT.date(), "--out", out, *options)

    said = campaign("Spring", "--top", 400).output
    sent = pd.read_csv(out / "campaigns/Spring/send.csv")
    files = {path: path.read_bytes() for path in out.glob("campaigns/*/*")}
    refusals = [campaign(name) for name in ("SPRING", "../up")]
    campaign("Second")
    second = pd.read_csv(out / "campaigns/Second/assignments.csv")
    (out / "campaigns/Second").rename(folder / "not sent")

    swayed = pd.DataFrame({"day": SENT, "address": sent.customer_id.str.removeprefix("'"), "item": "Hamper"})
    assert endcap("run", *export(folder / "april.csv", pd.concat([orders, swayed])), *options).exit_code == 0
    arms = pd.read_csv(out / "campaigns/Spring/assignments.csv")
    return SimpleNamespace(out=out, said=said, sent=sent, arms=arms, files=files, refusals=refusals, second=second)


def test_the_list_has_real_addresses_of_the_contact_arm_and_keeps_formulas_as_text(story):
    assert len(story.arms) == 400 and len(story.sent) == (story.arms.arm == "contact").sum() == approx(280, abs=30)
    assert set(story.sent.customer_id) <= {f"'{each}" if each[0] == "-" else each for each in ADDRESSES[50:]}
    assert story.sent.customer_id.is_unique and set(story.sent.product_1_name) == {"'=Tea", "Jam"}
    assert "smallest effect that it would detect" in story.said


def test_addresses_are_nowhere_else(story):
    others = [path for path in story.out.rglob("*") if path.is_file() and path.name != "send.csv"]
    assert len(others) >= 4 and not [path for path in others if b"@example.com" in path.read_bytes()]


def test_the_records_are_never_replaced(story):
    assert [refusal.exit_code for refusal in story.refusals] == [1, 1]
    assert "never replaced" in story.refusals[0].output and "cannot name a campaign" in story.refusals[1].output
    assert len(story.files) == 2 and all(path.read_bytes() == held for path, held in story.files.items())


def test_someone_held_out_enters_no_other_campaign(story):
    held_out = set(story.arms.customer_id[story.arms.arm == "holdout"])
    assert len(story.second) > 300 and held_out.isdisjoint(story.second.customer_id)
    assert (story.second.arm == "holdout").mean() == approx(0.3, abs=0.07)


def test_the_next_run_reads_out_what_it_earned(story):
    with duckdb.connect(story.out / "endcap.duckdb", read_only=True) as db:
        [row] = db.sql("from endcap__campaign_results where arm = 'contact' and measure = 'spend'").df().itertuples()
    assert (row.campaign, row.customer_count, row.verdict) == ("Spring", len(story.sent), "gain")
    assert row.ci_low < 10 < row.ci_high
    assert "“Spring”, sent on 1 Apr 2024, earned" in (story.out / "report.html").read_text(encoding="utf-8")
