"""A file as people really save it reads the same as a clean one, or is refused with the cause."""

import gzip
import json
from datetime import datetime

import pandas as pd
import pytest
from dbt_runs import KEY, TINY_SHOP, DbtFailure

from endcap.errors import InputError

HEADER = "basket_id,product_id,customer_id,purchased_at,quantity,amount\n"
CLEAN = HEADER + "#1,007,17850,2019-08-03 14:05:00,2,1234.5\n2,7,,2019-08-25 09:00:00,-1,-3\n"
LINES = [
    ("#1", "007", "17850", datetime(2019, 8, 3, 14, 5), 2, 1234.5),
    ("2", "7", None, datetime(2019, 8, 25, 9), -1, -3),
]
FRAME = pd.DataFrame(LINES, columns=HEADER.strip().split(","))


def staged(workbench, transactions, **settings):
    workbench.run("+stg_endcap__transactions", transactions=transactions, **settings)
    return workbench.rows("""
        select basket_id, product_id, customer_id, purchased_at, quantity, amount
        from stg_endcap__transactions where set_aside_reason is null order by all
    """)


def read(prepare, transactions, **settings):
    """The same without dbt, and so without staging's rules."""
    return (
        prepare(transactions=transactions, **settings).sql(f"select {HEADER} from transactions order by all").fetchall()
    )


SPELLINGS = {
    "clean": CLEAN,
    "a continental spreadsheet": (
        "\ufeffSales, August;;;;;\r\n;;;;;\r\nBasket ID;PRODUCT_ID;customerId;Purchased at;Quantity;Amount\r\n"
        "#1;007;17850.0;03.08.19 14:05;2;1.234,50 €\r\n;;;;;\r\n\r\n2;7;;25.08.19 09:00;1-;−3,00 €\r\nTotal\r\n"  # noqa: RUF001
    ),
    "an American report": (
        "basket_id\tproduct_id\tcustomer_id\tDate\tTime\tquantity\tamount\n"
        "#1\t007\t17850\t8/3/2019\t2:05 PM\t2\t$1,234.50\n2\t7\tGUEST\t8/25/2019\t9:00:00 am\t-1\t($3.00)\n"
    ),
    "month names": HEADER + '#1,007,17850,"Aug 3, 2019 14:05",2,1234.5\n2,7,,25-Aug-19 09:00,-1,-3\n',
    "epochs and offsets": HEADER + "#1,007,17850,1564841100000,2,1234.5\n2,7,,2019-08-25T05:30:00-03:30,-1,-3\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings_read_alike(workbench, text):
    assert staged(workbench, text) == LINES


def test_parquet_ids_in_a_float_column(prepare, tmp_path):
    path = tmp_path / "lines.parquet"
    FRAME.astype({"customer_id": float}).to_parquet(path)
    assert read(prepare, path) == LINES


def test_a_glob_of_gzipped_files_with_their_own_layouts(prepare, tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(FRAME[:1].to_csv(index=False).encode()))
    shuffled = FRAME[1:].iloc[:, ::-1].rename(columns=lambda name: name.replace("_", " ").title())
    (tmp_path / "b.csv.gz").write_bytes(gzip.compress(shuffled.to_csv(index=False, sep=";").encode()))
    assert read(prepare, tmp_path / "*.csv.gz") == LINES


def test_json_lines_keep_their_offsets(prepare, tmp_path):
    path = tmp_path / "lines.jsonl"
    rows = FRAME.assign(purchased_at=["2019-08-03T16:05:00+02:00", "2019-08-25T09:00:00Z"], customer_id=[17850, ""])
    path.write_text("\n".join(map(json.dumps, rows.to_dict("records"))))
    assert read(prepare, path) == LINES


def test_a_workbook_is_read_from_the_sheet_with_the_columns(prepare, tmp_path):
    path = tmp_path / "lines.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Notes": ["August"]}).to_excel(book, sheet_name="Cover")
        FRAME.to_excel(book, sheet_name="Lines", startrow=3, startcol=1, index=False)
    assert read(prepare, path) == LINES


def test_sheets_that_fit_alike_must_be_named(prepare, tmp_path):
    path = tmp_path / "lines.xlsx"
    with pd.ExcelWriter(path) as book:
        FRAME[:1].to_excel(book, sheet_name="2019", index=False)
        FRAME[1:].to_excel(book, sheet_name="More", index=False)
    with pytest.raises(InputError, match=r"several sheets .* endcap_sheets"):
        read(prepare, path)
    assert read(prepare, path, sheets={"transactions": [2019, "More"]}) == LINES


def test_a_file_without_a_header_is_mapped_by_position(prepare):
    columns = {"transactions": {"purchased_at": [1, 2], "basket_id": [3, 4], "product_id": 5}}
    assert read(prepare, "2016-10-30,09:58:11,2,1,Bread\n", columns=columns) == [
        ("2|1", "Bread", None, datetime(2016, 10, 30, 9, 58, 11), None, None)
    ]


def test_the_encoding_is_a_setting_that_the_error_names(prepare, tmp_path):
    path = tmp_path / "lines.csv"
    path.write_text("basket_id,product_id\n1,Crème 2 €\n", encoding="cp1252")
    with pytest.raises(InputError, match="Set endcap_encoding"):
        read(prepare, path)
    assert read(prepare, path, encoding="cp1252")[0][1] == "Crème 2 €"


def test_settings_settle_what_the_data_cannot(prepare):
    text = HEADER + "1,a,,03/08/19,1,1.234\n"
    assert read(prepare, text, date_order="month_first", decimal_mark="comma") == [
        ("1", "a", None, datetime(2019, 3, 8), 1, 1234)
    ]


def test_an_instant_falls_in_the_shops_own_month(workbench, tmp_path):
    path = tmp_path / "lines.parquet"
    FRAME[:1].assign(purchased_at=pd.Timestamp("2024-02-01 03:00", tz="UTC")).to_parquet(path)
    [line] = staged(workbench, path, timezone="America/New_York", as_of="2024-02-01T03:01Z")
    assert line[3] == datetime(2024, 1, 31, 22)


def test_only_customer_columns_in_use_leave_the_file(workbench):
    customers = "customer_id,age,tier,phone\nAna@example.com,34,gold,555-0100\n"
    select = "+stg_endcap__customers +stg_endcap__customer_attributes"
    workbench.run(
        select, transactions=TINY_SHOP["transactions"], customers=customers, browse_strata=[["age_band", "tier"]]
    )

    pseudonym = f"select sha256('{KEY}ana@example.com')"
    assert workbench.rows(
        f"select customer_id = ({pseudonym}), attribute, value from stg_endcap__customer_attributes order by 2"
    ) == [
        (True, "age_band", "26-35"),
        (True, "tier", "gold"),
    ]
    assert "555" not in str(workbench.rows(f"from '{workbench.folder}/target/endcap_inputs/customers.parquet'")[0][1:])


def test_ages_may_be_bands_already_and_a_named_stratum_must_exist(workbench):
    inputs = {
        "transactions": TINY_SHOP["transactions"],
        "customers": "customer_id,age\nana,45-54\nben,65+\ncy,#DIV/0!\n",
    }
    workbench.run("+stg_endcap__customer_attributes", **inputs)
    assert workbench.rows("select value from stg_endcap__customer_attributes order by 1") == [("45-54",), ("65+",)]
    with pytest.raises(DbtFailure, match="customers has no column tier"):
        workbench.run("+stg_endcap__customer_attributes", **inputs, browse_strata=["tier"])


def test_a_category_is_one_whatever_its_letter_case(workbench):
    products = "product_id,category\na,Staples\nb,STAPLES\nc,Staples\nd,staples\ne,\n"
    workbench.run("+stg_endcap__products", transactions=TINY_SHOP["transactions"], products=products)
    assert workbench.rows("select category from stg_endcap__products order by product_id") == [
        *[("Staples",)] * 4,
        (None,),
    ]


def test_the_till_export_can_be_its_own_catalogue(workbench):
    export = "basket_id,product_id,product_name,size\n1,a,Apple,small\n2,a,damaged,small\n3,a,Apple,small\n4,a,,small\n"
    workbench.run("+int_endcap__product_attributes", transactions=export, products=export)
    assert workbench.rows("select product_name from int_endcap__products") == [("Apple",)]
    assert workbench.rows("from int_endcap__product_attributes") == [("a", "size", "small")]


FAULTS = {
    "is empty": "\n",
    "read in two ways.*endcap_date_order": HEADER + "1,a,,03/08/19,1,1\n",
    "mixes two spellings.*endcap_date_order": HEADER + "1,a,,25/08/19,1,1\n1,a,,08/25/19,1,1\n",
    "read in two ways.*endcap_decimal_mark": HEADER + '1,a,,2019-08-03,1,"1,234"\n',
    "row 2 .* has 7 values under 6 headers": HEADER + "1,Mug, blue,,2019-08-03,1,1\n",
    "broken quote": HEADER + '1,"a,,2019-08-03,1,1\n2,b,,2019-08-03,1,1\n',
    "several columns that could be product_id": "basket_id,product_id,Product ID\n1,a,b\n",
}


@pytest.mark.parametrize(("message", "text"), FAULTS.items(), ids=range(len(FAULTS)))
def test_the_reader_names_the_cause(prepare, message, text):
    with pytest.raises(InputError, match=message):
        read(prepare, text)


REFUSALS = {
    "no column basket_id. .* are: Invoice, product_id.*--map transactions.basket_id=": "Invoice,product_id\n1,a\n",
    "has no rows": HEADER,
    'quantity cannot be read in 2 of 2 rows, such as "2 or 3"': HEADER + "1,a,,2019-08-03,2 or 3,1\n" * 2,
    "has rounded these ids": HEADER + "1,5.70038E+12,,2019-08-03,1,1\n",
    "every row of transactions was set aside .zero_quantity": HEADER + "1,a,,2019-08-03,0,0\n",
}


@pytest.mark.parametrize(("message", "text"), REFUSALS.items(), ids=range(len(REFUSALS)))
def test_refusals_name_the_cause(workbench, message, text):
    with pytest.raises(DbtFailure, match=message):
        staged(workbench, text)
