"""How rows are laid out in a file, and among the files of a glob."""

import gzip
import zipfile
from datetime import datetime

import numpy as np
import pandas as pd
import pytest

from endcap.errors import InputError

HEADER = "basket_id,product_id,customer_id,purchased_at\n"


def used(db, columns="basket_id, product_id", table="transactions"):
    return db.sql(f"select {columns} from {table} where set_aside_as is null order by all").fetchall()


@pytest.mark.parametrize(
    ("header", "line", "values"),
    [
        ("basket_id,product_id,c\n", '#1,"x,\n""y""",\n', ("#1", 'x,\n"y"')),
        ("basket_id,product_id,c\n", '1,  "x",\n', ("1", "x")),
        ("basket_id,product_id,c\n", "1\n", ("1", None)),
        ("basket_id,product_id,c\r\n", "1,x,\n", ("1", "x")),
        ('basket_id,product_id,"c\nd"\r\n', "1,x,\r\n", ("1", "x")),
    ],
)
def test_an_odd_row_far_down_a_file_is_read_as_written(prepare, tmp_path, header, line, values):
    usual = "0,0,0\r\n" if "\r" in header else "0,0,0\n"
    (path := tmp_path / "late [1].csv").write_text(header + usual * 99 + line, newline="")
    assert prepare(transactions=path).sql(
        "select basket_id, product_id from transactions order by row_number"
    ).fetchall() == [
        *[("0", "0")] * 99,
        values,
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("sum.csv.gz", gzip.compress(b"a,b\n" + b"1,2\n" * 9999)[:-8] + bytes(8), "CRC check failed"),
        ("line.csv", b"a,b\n" + b"1" * 2_000_000, "a line of 2,000,000 characters or more"),
        ("half.zip", b"PK\x03\x04", "half.zip cannot be read"),
        ("half.jsonl", b'{"basket_id": 1}\n{"basket_id": \n', "Malformed JSON in file .*half.jsonl"),
    ],
    ids=["checksum", "endless line", "zip", "json"],
)
def test_a_damaged_file_is_refused(prepare, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        prepare(transactions=tmp_path / name)


@pytest.mark.parametrize(
    "names",
    [['12" shelf', '"Good Morning" mat'], ['"Open', 'close"'], ["plain", 'say "hi"']],
    ids=["bare", "swallowing", "inside"],
)
def test_tab_separated_text_may_hold_bare_quotes(prepare, names):
    text = "product_id\tbasket_id\n" + "".join(f"{name}\t{number}\n" for number, name in enumerate(names))
    assert [name for _, name in used(prepare(transactions=text))] == names


def test_tab_separated_text_may_be_quoted_too(prepare):
    assert used(prepare(transactions='basket_id\tproduct_id\n1\t"12"" shelf\nin oak"\n')) == [
        ("1", '12" shelf\nin oak')
    ]


def test_a_header_may_hold_a_quote(prepare):
    db = prepare(products='product_id,"Size ("")",it\'s\ncake,8,x\n')
    assert db.sql("select unnest(attributes, recursive := true) from products").fetchall() == [
        ('Size (")', "8"),
        ("it's", "x"),
    ]


def test_a_zip_gives_its_csv_files(prepare, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "export.zip", "w") as archive:
        archive.writestr("a.csv", "basket_id,product_id\n1,tea\n")
        archive.writestr("more/b.CSV", "product_id;basket_id\njam;2\n")
        archive.writestr("__MACOSX/._a.csv", "\0")
        archive.writestr("readme.txt", "Your export")
    assert used(prepare(transactions=path)) == [("1", "tea"), ("2", "jam")]


def test_json_keeps_the_letter_case_of_uuids(prepare):
    uuid = "1B1C2D3E-0000-4000-8000-00000000000A"
    assert used(prepare(transactions={"a.jsonl": f'{{"basket_id": "{uuid}", "product_id": 7}}'})) == [(uuid, "7")]


@pytest.mark.parametrize("repeated", ["", "1"], ids=["no number", "its number"])
def test_an_order_may_be_on_its_first_line_alone(prepare, repeated):
    lines = HEADER + f"1,pasta,ana,2024-03-01\n{repeated},pesto,,\n{repeated},wine,,\n2,tea,,2024-03-02\n3,jam,,\n"
    first, second = datetime(2024, 3, 1), datetime(2024, 3, 2)
    assert used(prepare(transactions=lines), "basket_id, product_id, customer_id, purchased_at") == [
        *(("1", product, "ana", first) for product in ("pasta", "pesto", "wine")),
        ("2", "tea", None, second),
        ("3", "jam", None, None),
    ]


def test_blank_and_totals_rows_are_counted_and_are_no_fault(prepare):
    db = prepare(
        transactions="basket_id,product_id,date,amount\n1,Total 0%,2024-03-01,2\n,,,\n"
        ",,,2\nTotal,,,2\n,,Grand total,2\n"
    )
    assert db.sql(
        "select set_aside_as, unreadable_column, count(*) from transactions group by all order by 3"
    ).fetchall() == [
        (None, None, 1),
        ("blank_or_total", None, 4),
    ]


def test_the_later_export_of_a_basket_wins_whatever_the_files_are_called(prepare):
    earlier = HEADER + "1,cake,,2024-03-01\n2,cake,,2024-03-07\n2,tea,,2024-03-07\n2,jam,,2024-03-07\n"
    later = HEADER + "2,cake,,2024-03-07\n2,tea,,2024-03-07\n3,tea,,2024-03-09\n3,tea,,2024-03-09\n1,jam,,2024-03-09\n"
    expected = [("1", "cake"), ("1", "jam"), ("2", "cake"), ("2", "tea"), ("3", "tea"), ("3", "tea")]
    assert used(prepare(transactions={"a.csv": earlier, "b.csv": later})) == expected
    assert used(prepare(transactions={"b.csv": earlier, "a.csv": later})) == expected


@pytest.mark.parametrize("last", ["sales_10.csv", "sales_9 (1).csv"])
def test_of_two_exports_of_the_same_days_the_last_by_name_wins(prepare, last):
    files = {
        name: f"basket_id,product_id,is_cancelled\n1,tea,{flag}\n"
        for name, flag in [("sales_9.csv", "no"), (last, "yes")]
    }
    assert used(prepare(transactions=files), "is_cancelled") == [("cancelled",)]


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_exports_and_scattered_parts_both_give_each_line_once(prepare, seed):
    random = np.random.default_rng(seed)
    baskets = np.sort(random.integers(100, size=500))
    lines = pd.DataFrame({"basket_id": baskets.astype(str), "product_id": random.integers(30, size=500).astype(str)})
    lines["purchased_at"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(baskets * 7, "h")
    expected = sorted(zip(lines.basket_id, lines.product_id, strict=True))

    exports = {f"{start}.parquet": lines[(baskets >= start) & (baskets < start + 60)] for start in (0, 20, 50)}
    assert used(prepare(transactions=exports)) == expected
    parts = {f"{number}.parquet": part for number, part in lines.groupby(random.integers(4, size=500))}
    assert used(prepare(transactions=parts)) == expected


def test_an_event_in_two_files_counts_once(prepare):
    head, view, cart = "customer_id,occurred_at,event_type\n", "v,2024-03-01 10:00,view\n", "v,2024-03-01 11:00,cart\n"
    db = prepare(events={"a.csv": head + view * 2, "b.csv": head + view * 2 + cart})
    assert used(db, "event_type", "events") == [("cart",), ("view",), ("view",)]


def test_files_must_agree_in_their_columns(prepare):
    with pytest.raises(InputError, match=r"b\.csv has no column for purchased_at, and .*a\.csv has"):
        prepare(
            transactions={
                "a.csv": HEADER + "1,tea,,2024-03-01\n",
                "b.csv": "basket_id,product_id,customer_id,sold\n2,tea,,2024-03-02\n",
            }
        )


def test_each_file_keeps_its_own_kind_of_time(prepare):
    def lines(number, zone):
        return pd.DataFrame(
            {"basket_id": [number], "product_id": "tea", "purchased_at": pd.Timestamp("2024-03-01 12:00", tz=zone)}
        )

    db = prepare(transactions={"a.parquet": lines(1, None), "b.parquet": lines(2, "UTC")}, timezone="America/New_York")
    assert used(db, "basket_id, hour(purchased_at)") == [("1", 12), ("2", 7)]


def test_a_glob_never_reads_endcaps_own_files(prepare, tmp_path):
    for name in ["sales.csv", "~$sales.csv", "out/marts/endcap__x.csv", "out/endcap.key", "out/.endcap-build-1/a.csv"]:
        (path := tmp_path / "shop" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"basket_id,product_id\n{name},tea\n")
    assert used(prepare(transactions=tmp_path / "shop/**/*")) == [("sales.csv", "tea")]
