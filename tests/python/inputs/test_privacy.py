"""Nobody can be recognised in the results, and nobody who has opted out is contacted."""

from hashlib import sha256

import numpy as np
import pandas as pd
import pytest
from dbt_runs import KEY, DbtFailure

from endcap.errors import InputError


def pseudonym(text):
    return sha256((KEY + text).encode()).hexdigest()


def test_addresses_and_phone_numbers_become_keyed_pseudonyms(prepare):
    ids = {
        "Ana@Example.com": pseudonym("ana@example.com"),
        "+44 (7700) 900-123": pseudonym("+447700900123"),
        "'+447700900123": pseudonym("+447700900123"),
        "north:+447700900123": pseudonym("north:+447700900123"),
        "till@example.com": "till@example.com",  # a placeholder, which staging must still recognise
        "A+1": "A+1",
    }
    lines = pd.DataFrame({"basket_id": 1, "product_id": "tea", "customer_id": list(ids)})
    db = prepare(transactions=lines.to_csv(index=False), anonymous_ids=["TILL@example.com"])
    assert db.sql("select list(customer_id order by row_number) from transactions").fetchall() == [
        (list(ids.values()),)
    ]


@pytest.mark.parametrize("secret", ["ana@example.com", "+447700900123"])
@pytest.mark.parametrize("column", ["customer_id", "basket_id"])
def test_any_part_of_a_joined_id_is_hidden(prepare, column, secret):
    lines = pd.DataFrame({"basket_id": [1], "product_id": "tea", "shop": 7, "who": secret})
    db = prepare(transactions={"lines.parquet": lines}, columns={"transactions": {column: ["shop", "who"]}})
    assert db.sql(f"select {column} from transactions").fetchall() == [(pseudonym(f"7|{secret}"),)]


def test_with_no_key_only_such_ids_stop_a_run(workbench, monkeypatch):
    monkeypatch.setenv("ENDCAP_SALT", "")
    lines = "basket_id,product_id,customer_id\n1,tea,{}\n".format
    workbench.run("+stg_endcap__transactions", transactions=lines("17850"))
    with pytest.raises(DbtFailure, match="Set the environment variable ENDCAP_SALT") as failure:
        workbench.run("+stg_endcap__transactions", transactions=lines("ana@example.com"))
    assert "ana@" not in str(failure.value)


def test_neither_the_key_nor_an_address_is_left_in_any_file(workbench, tmp_path):
    (path := tmp_path / "lines.csv").write_text("basket_id,product_id,customer_id\n1,tea,secret.name@example.com\n")
    workbench.run("+stg_endcap__transactions", transactions=path)
    left = [file for file in (workbench.database, *(workbench.folder / "target").rglob("*")) if file.is_file()]
    assert any(file.suffix == ".parquet" for file in left)
    assert [file for file in left if KEY.encode() in file.read_bytes() or b"secret.name" in file.read_bytes()] == []


@pytest.mark.parametrize(
    ("header", "refusal", "consent"),
    [
        ("contactable", "no", "yes"),
        ("Accepts Marketing", "FALSE", "TRUE"),
        ("Opt-In", "0", "1"),
        ("unsubscribed", "yes", "no"),
        ("Unsubscribed At", "2024-03-01", ""),
        ("do_not_contact", "X", ""),
    ],
)
def test_an_opt_out_is_read_where_its_sense_is_certain(prepare, header, refusal, consent):
    db = prepare(customers=f"customer_id,{header}\nana,{refusal}\nben,{consent}\n")
    assert db.sql("select customer_id from customers where has_opted_out or not is_contactable").fetchall() == [
        ("ana",)
    ]


@pytest.mark.parametrize(
    "headers", ["GDPR", "newsletter", "Email Status", "marketing", "accepts_marketing,sms_consent", "DNC"]
)
def test_any_other_stops_until_it_is_mapped(prepare, headers):
    customers, header = f"customer_id,{headers}\nana,yes\n", headers.split(",")[-1]
    with pytest.raises(InputError, match=f"has the column {header}.*is_contactable.*has_opted_out"):
        prepare(customers=customers)
    assert len(prepare(customers=customers, columns={"customers": {"is_contactable": []}}).table("customers")) == 1


def test_an_opt_out_cannot_be_mapped_backwards(prepare):
    with pytest.raises(InputError, match="Map it to has_opted_out"):
        prepare(
            customers="customer_id,unsubscribed\nana,yes\n", columns={"customers": {"is_contactable": "unsubscribed"}}
        )


def test_a_refusal_in_any_input_keeps_a_customer_from_contact(workbench):
    workbench.run(
        "+int_endcap__customers",
        transactions="basket_id,product_id,customer_id,accepts marketing\n1,tea,ana,yes\n2,tea,ana,no\n"
        "3,tea,ben,yes\n4,tea,,\n",
        orders="basket_id,customer_id,opted_out\n1,,\n2,,\n3,,\n4,cy,yes\n",
        customers="customer_id,unsubscribed\nana,no\nben,no\ndee,yes\n",
    )
    assert workbench.rows("select customer_id, is_contactable from int_endcap__customers order by 1") == [
        *(("ana", False), ("ben", True), ("cy", False), ("dee", False))
    ]


@pytest.mark.parametrize("seed", range(2))
def test_only_what_describes_a_product_is_an_attribute(workbench, seed):
    random = np.random.default_rng(seed)
    product = np.r_[random.integers(20, size=600), np.arange(20, 30)]  # the last ten sold once
    is_first = ~pd.Series(product).duplicated()
    export = pd.DataFrame({"basket_id": np.arange(610) // 3, "product_id": product}).assign(
        size=np.where(random.random(610) < 0.05, None, np.where(product % 2, "small", "large")),
        organic=np.where(product < 3, "yes", None),
        card_text=np.where(is_first, "Happy birthday, Ann", None),
        drop_off=np.where(product >= 20, "12 Elm Road", None),
        who=random.choice(["Ann", "Bob", "Cy"], 610),
        gift_message=np.where(product % 2, "Love from Bob", "For Ann"),
        contact=np.where(product % 2, "ann@example.com", "+44 7700 900123"),
    )
    lines = export.to_csv(index=False)
    workbench.run("+int_endcap__product_attributes", transactions=lines, products=lines)
    assert workbench.rows("select distinct attribute from stg_endcap__product_attributes order by 1") == [
        ("organic",),
        ("size",),
    ]
