"""A campaign's two files. They are the user's records: written once, together, and never changed."""

import csv
import os
import re
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from endcap.errors import InputError, writing
from endcap.sql import FORMULA_START, as_cell, file_list, literal

FOLDER, SEND, ASSIGNMENTS = "campaigns", "send.csv", "assignments.csv"
RECORDS_VARIABLE = "ENDCAP_CAMPAIGN_RECORDS"  # how the command tells its build where the records are
COLUMNS = {
    "campaign": "varchar",
    "customer_id": "varchar",
    "arm": "varchar",
    "sent_at": "timestamp",
    "ends_at": "timestamp",
}
GUARDED_START = f"{FORMULA_START}|^'"  # an id's own apostrophe gains one too, so that reading back is exact


def check_name(name: str, folder: Path) -> None:
    """A name is a folder's on any system."""
    if not re.fullmatch(r"\w([\w .-]{0,78}[\w-])?", name) or re.fullmatch(
        r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name
    ):
        raise InputError(f"{name} cannot name a campaign. Use up to 80 letters, digits, spaces, hyphens and dots.")
    for taken in folder.glob("*"):
        if taken.name.casefold() == name.casefold():
            raise InputError(f"{taken} exists, and a campaign's records are never replaced. Choose another name.")


def write_records(connection: DuckDBPyConnection, private: Path, folder: Path) -> None:
    """From the table `assigned`. One rename puts both files in place."""
    products = [
        f"{as_cell(f'product_{kind}s[{place}]')} as product_{place}_{kind}"
        for place in range(1, 6)
        for kind in ("id", "name")
    ]
    queries = {
        SEND: f"""
            select {as_cell("address")} as customer_id, rank, {as_cell("brand")} as brand, {", ".join(products)}
            from assigned where arm = 'contact' order by rank
        """,
        ASSIGNMENTS: f"""
            select
                campaign, {as_cell("customer_id", GUARDED_START)} as customer_id, arm, sent_at, ends_at, list_name, rank
            from assigned order by rank
        """,
    }
    with writing(folder):
        for name, query in queries.items():
            connection.execute(f"copy ({query}) to {literal(str(private / name))} (format csv, header)")
            with (private / name).open("r+b") as file:
                os.fsync(file.fileno())
        folder.parent.mkdir(exist_ok=True)
        private.rename(folder)


def read_records(folder: Path, connection: DuckDBPyConnection) -> str:
    """A query for the rows of every campaign in the folder. Columns go by name, so a later release may add some."""
    queries = ["select " + ", ".join(f"null::{kind} as {name}" for name, kind in COLUMNS.items()) + " where false"]
    for path in sorted(folder.glob(f"*/{ASSIGNMENTS}")):
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            names = next(csv.reader(file), [])
        types = ", ".join(f"{literal(name)}: {literal(COLUMNS.get(name, 'varchar'))}" for name in names)
        queries.append(f"""
            select campaign, regexp_replace(customer_id, '^''', '') as customer_id, arm, sent_at, ends_at
            from read_csv(
                {file_list([path])}, columns = {{{types}}}, header = true, auto_detect = false,
                hive_partitioning = false, timestampformat = '%Y-%m-%d %H:%M:%S'
            )
        """)
        try:
            connection.execute(f"select max(columns(*)) from ({queries[-1]})").fetchall()
        except duckdb.Error:
            raise InputError(
                f"{path} is not as `endcap campaign` wrote it. Restore it, or move its folder away."
            ) from None
    return " union all ".join(queries)
