import gc
import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from endcap import postgres
from endcap.campaigns import records
from endcap.command import settings, to_postgres
from endcap.command.export import export_marts
from endcap.command.key import pseudonym_key
from endcap.command.ownership import DATABASE, MARTS, REPORT
from endcap.command.publishing import publishing
from endcap.command.summary import summarise
from endcap.errors import InputError, writing
from endcap.report.marts import connect
from endcap.report.page import write_report

INPUTS = {
    "transactions": "Till lines.",
    "orders": "Baskets, where they are apart from their lines.",
    "products": "The catalogue.",
    "customers": "Known customers.",
    "events": "Web events.",
    "identities": "Which web visitor is which customer.",
    "campaigns": "Who was in which arm of campaigns sent by other means.",
}
METHODS = ["browse_effect", "upsell", "next_purchase", "decision_tree", "propensity", "campaigns"]
LISTS = ["due", "slipping", "nudge", "likely"]
TIME_FORMATS = ["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S"]


class Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        """On Windows click would expand a quoted glob into several arguments."""
        return super().main(*args, **options, windows_expand_args=False)

    def invoke(self, ctx: click.Context) -> Any:
        """A fault that the user can mend is one message, not a traceback."""
        try:
            return super().invoke(ctx)
        except (InputError, OSError) as error:
            raise click.ClickException(str(error).removeprefix("endcap: ")) from None


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, meaning in reversed(INPUTS.items()):
        command = click.option(f"--{name}", metavar="FILE", help=meaning)(command)
    return command


@click.group(cls=Commands)
@click.version_option(package_name="endcap")
def main() -> None:
    """Five retail analyses from till lines and web events."""


@main.command()
@input_options
@click.option("--demo", is_flag=True, help="Use a simulated retailer instead of files.")
@click.option(
    "--preset", "presets", multiple=True, metavar="NAME", help="shopify, square, ga4, click_log or basket_rows."
)
@click.option("--map", "maps", multiple=True, metavar="INPUT.COLUMN=YOURS", help="Your name for a column.")
@click.option("--set", "assignments", multiple=True, metavar="NAME=VALUE", help="A setting, such as timezone=CET.")
@click.option("--config", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Settings, as YAML.")
@click.option("--method", "methods", multiple=True, type=click.Choice(METHODS), help="Build only these methods.")
@click.option("--export", type=click.Choice(["parquet", "csv"]), help="Also write each mart as a file.")
@click.option("--strict", is_flag=True, help="Publish nothing, and exit with 1, if a data check warns.")
@click.option("--publish", "url", metavar="URL", help="Also copy the marts to this PostgreSQL database.")
@click.option("--schema", default="endcap", show_default=True, metavar="NAME", help="The schema for --publish.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where results go.")
def run(
    demo: bool,
    presets: tuple[str, ...],
    maps: tuple[str, ...],
    assignments: tuple[str, ...],
    config: Path | None,
    methods: tuple[str, ...],
    export: str | None,
    strict: bool,
    url: str | None,
    schema: str,
    out: Path,
    **inputs: str | None,
) -> None:
    """Build and test the warehouse, then publish it.

    A FILE is CSV or TSV (also zipped), Parquet, JSON lines or xlsx, or a quoted glob of such files.
    It may also be in PostgreSQL: postgresql://USER@HOST/DATABASE#TABLE, or a query after the #.
    """
    chosen = settings.gather(config, {**inputs, "presets": list(presets)}, assignments, maps)
    if demo == any(chosen.get(name) for name in INPUTS):
        raise click.UsageError("Give --transactions, --events or both; or --demo alone.")

    if url:
        with postgres.connect(url):  # so that a wrong address or password shows before the wait
            pass

    with publishing(out) as private:
        environment = {"ENDCAP_SALT": pseudonym_key(out, private), records.RECORDS_VARIABLE: str(out / records.FOLDER)}
        notes = build(private / DATABASE, settings.as_vars(chosen), environment, methods, strict)
        with connect(private / DATABASE) as connection:
            summary = summarise(connection, notes)
            if export:
                with writing(out / MARTS):
                    export_marts(connection, private / MARTS, export)
        write_report(private / DATABASE, private / REPORT)

    click.echo(f"{summary}\n\nResults")
    for name in (DATABASE, *([MARTS] if export else []), REPORT):
        click.echo(f"  {out / name}")
    if url:
        click.echo(f"  {published(out / DATABASE, url, schema)}")


@main.command()
@click.argument("database", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help=f"[default: {REPORT} beside DATABASE]")
@click.option("--schema", metavar="NAME", help="Which schema to read, where several hold endcap's tables.")
def report(database: Path, out: Path | None, schema: str | None) -> None:
    """Write the HTML report of a DATABASE that dbt has built."""
    out = out or database.with_name(REPORT)
    write_report(database, out, schema)
    click.echo(out)


@main.command()
@click.argument("name")
@click.option("--list", "list_name", required=True, type=click.Choice(LISTS), help="Whom to contact.")
@click.option("--top", type=click.IntRange(min=1), help="How many people, both arms together.  [default: all]")
@click.option("--days", default=14, show_default=True, type=click.IntRange(1, 365), help="How long purchases count.")
@click.option("--sent-at", type=click.DateTime(TIME_FORMATS), help="In the shop's time zone.  [default: now]")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="A run's results.")
@input_options
def campaign(
    name: str, list_name: str, top: int | None, days: int, sent_at: datetime | None, out: Path, **inputs: str | None
) -> None:
    """Write a list to send, and the record from which later runs read out what it earned.

    Addresses are read again from the last run's inputs. Give an input only if it has moved.
    """
    from endcap.command.campaign import send

    moved = {input_name: path for input_name, path in inputs.items() if path}
    click.echo("\n".join(send(out, name, list_name, top, days, sent_at, moved)))


@main.command()
@click.argument("database", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--to", "url", required=True, metavar="URL", help="postgresql://USER@HOST:PORT/DATABASE")
@click.option("--schema", default="endcap", show_default=True, metavar="NAME", help="The schema there.")
@click.option("--from-schema", metavar="NAME", help="Which schema to read, where several hold endcap's tables.")
def publish(database: Path, url: str, schema: str, from_schema: str | None) -> None:
    """Copy the marts of a DATABASE to PostgreSQL, all at once."""
    click.echo(published(database, url, schema, from_schema))


def published(database: Path, url: str, schema: str, from_schema: str | None = None) -> str:
    counts = to_postgres.publish(database, url, schema, from_schema)
    return f"{len(counts)} tables, {sum(counts.values()):,} rows, in the schema {schema} of {url}"


def build(
    database: Path, variables: dict[str, Any], environment: dict[str, str], methods: tuple[str, ...], strict: bool
) -> list[str]:
    """Returns what the user should know of."""
    gc.set_threshold(20_000)  # dbt makes so many objects that the usual 700 costs a fifth of its time
    # Python clears the locks that a stopped worker leaves, but would warn of them too.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    from endcap.command import building  # dbt takes a second to import, and only a run needs it

    stream = click.get_text_stream("stderr")
    with click.progressbar(length=100, label="Building", show_eta=False, item_show_func=_short, file=stream) as bar:
        built = building.build(
            database, variables, environment, methods, lambda done, name: bar.update(done - bar.pos, name)
        )
    if strict and built.data_warnings:
        raise InputError(" ".join(["a data check warned, so --strict published nothing.", *built.data_warnings]))
    return built.notes


def _short(name: str | None) -> str | None:
    return name and name[:40]
