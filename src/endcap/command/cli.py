from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from endcap.command import dbt, settings
from endcap.command.export import export_marts
from endcap.command.key import pseudonym_key
from endcap.command.ownership import DATABASE, MARTS, REPORT
from endcap.command.publishing import publishing
from endcap.command.summary import summarise
from endcap.errors import InputError
from endcap.report.marts import connect
from endcap.report.page import METHODS, write_report

INPUTS = {
    "transactions": "Till lines.",
    "orders": "Baskets, where they are apart from their lines.",
    "products": "The catalogue.",
    "customers": "Known customers.",
    "events": "Web events.",
    "identities": "Which web visitor is which customer.",
}
METHOD_NAMES = [method.name for method in METHODS]


class Commands(click.Group):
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
@click.option("--method", "methods", multiple=True, type=click.Choice(METHOD_NAMES), help="Build only these methods.")
@click.option("--export", type=click.Choice(["parquet", "csv"]), help="Also write each mart as a file.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where results go.")
def run(
    demo: bool,
    presets: tuple[str, ...],
    maps: tuple[str, ...],
    assignments: tuple[str, ...],
    config: Path | None,
    methods: tuple[str, ...],
    export: str | None,
    out: Path,
    **inputs: str | None,
) -> None:
    """Build and test the warehouse, then publish it.

    A FILE is CSV or TSV (also zipped), Parquet, JSON lines or xlsx, or a quoted glob of such files.
    """
    chosen = settings.gather(config, {**inputs, "presets": list(presets)}, assignments, maps)
    if demo == any(chosen.get(name) for name in INPUTS):
        raise click.UsageError("Give --transactions, --events or both; or --demo alone.")

    with publishing(out) as private:
        notes = build_with_progress(private / DATABASE, settings.as_vars(chosen), methods, pseudonym_key(out, private))
        with connect(private / DATABASE) as connection:
            summary = summarise(connection, notes)
            if export:
                export_marts(connection, private / MARTS, export)
        write_report(private / DATABASE, private / REPORT)

    click.echo(f"{summary}\n\nResults")
    for name in (DATABASE, *([MARTS] if export else []), REPORT):
        click.echo(f"  {out / name}")


@main.command()
@click.argument("database", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help=f"[default: {REPORT} beside DATABASE]")
@click.option("--schema", metavar="NAME", help="Which schema to read, where several hold endcap's tables.")
def report(database: Path, out: Path | None, schema: str | None) -> None:
    """Write the HTML report of a DATABASE that dbt has built."""
    out = out or database.with_name(REPORT)
    write_report(database, out, schema)
    click.echo(out)


def build_with_progress(database: Path, variables: dict[str, Any], methods: tuple[str, ...], key: str) -> list[str]:
    stream = click.get_text_stream("stderr")
    with click.progressbar(length=100, label="Building", show_eta=False, item_show_func=_short, file=stream) as bar:
        return dbt.build(
            database, variables, methods, key, lambda step, steps, name: bar.update(100 * step // steps - bar.pos, name)
        )


def _short(name: str | None) -> str | None:
    return name and name[:40]
