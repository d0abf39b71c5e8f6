"""`endcap campaign`: writes a list to send, and the record of both arms."""

import os
import tempfile
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import duckdb

from endcap.campaigns import records
from endcap.campaigns.addresses import reveal
from endcap.campaigns.sending import Campaign, assign, describe
from endcap.command.key import KEY, pseudonym_key
from endcap.command.ownership import DATABASE
from endcap.command.publishing import private_folder
from endcap.errors import InputError
from endcap.sql import literal
from endcap.warehouse import read_settings


def send(
    out: Path, name: str, list_name: str, top: int | None, days: int, sent_at: datetime | None, moved: Mapping[str, str]
) -> list[str]:
    """Returns what the user should know before sending."""
    if not (out / DATABASE).exists():
        raise InputError(f"{out} holds no results. Run `endcap run --out {out}` first.")
    folder = out / records.FOLDER / name
    with (
        private_folder(out) as private,
        duckdb.connect(config={"temp_directory": str(private / "spill")}) as connection,
    ):
        records.check_name(name, out / records.FOLDER)
        connection.execute(f"attach {literal(str(out / DATABASE))} as results (read_only)")
        if not connection.sql("from duckdb_tables() where table_name = 'endcap__contacts'").fetchall():
            raise InputError(f"{out / DATABASE} has no lists. Run `endcap run` again, with every method.")
        settings = read_settings(connection.table("results.stg_endcap__settings"))
        now = datetime.now(ZoneInfo(settings["timezone"])).replace(tzinfo=None, microsecond=0)
        campaign = Campaign(name, list_name, top, days, sent_at or now)

        assign(connection, campaign, out / records.FOLDER, settings)
        if (out / KEY).exists():
            os.environ["ENDCAP_SALT"] = pseudonym_key(out, private)
        reveal(connection, moved, private)
        lines = describe(connection, campaign)
        records.write_records(connection, Path(tempfile.mkdtemp(dir=private)), folder)
    return [*lines, "", f"Send to   {folder / records.SEND}", f"Keep      {folder / records.ASSIGNMENTS}"]
