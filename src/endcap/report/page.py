"""Puts the sections, the styles and the scripts into one file."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined

from endcap.errors import InputError, writing
from endcap.report.blocks import Section
from endcap.report.marts import SMALLEST_GROUP, Marts, open_marts
from endcap.report.sections import browse_effect, data, decision_tree, next_purchase, propensity, upsell


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    question: str
    describe: Callable[[Marts], Section]


METHODS = (
    Method("browse_effect", "Browse effect", "Do people who view a brand go on to buy it?", browse_effect.section),
    Method("upsell", "Upsell", "What should be offered with what is in the basket?", upsell.section),
    Method("next_purchase", "Next purchase", "What will each customer buy next, and when?", next_purchase.section),
    Method("decision_tree", "Decision trees", "How do shoppers choose, and what could go?", decision_tree.section),
    Method("propensity", "Propensity", "Which visitors are about to buy?", propensity.section),
)
# What DuckDB raises for a missing table or column.
INCOMPLETE = (duckdb.CatalogException, duckdb.BinderException)


def write_report(database: Path, out: Path, schema: str | None = None) -> None:
    if out.exists() and out.samefile(database):
        raise InputError(f"{out} is the database. Choose another --out.")
    with open_marts(database, schema) as marts:
        page = render(marts)
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(page.encode())


def render(marts: Marts) -> str:
    try:
        reasons = {row.method: row.reason for row in marts.rows("select method, reason from endcap__methods")}
        overview = data.overview(marts)
    except INCOMPLETE as error:
        raise InputError(incomplete(error, "dbt build")) from None

    templates = Environment(
        loader=PackageLoader("endcap.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    templates.filters["kind"] = lambda block: type(block).__name__.lower()
    return templates.get_template("page.html").render(
        overview=overview,
        sections=[(method, describe(method, marts, reasons[method.name])) for method in METHODS],
        smallest_group=SMALLEST_GROUP,
        plotly=(files("plotly") / "package_data/plotly.min.js").read_text(encoding="utf-8"),
    )


def describe(method: Method, marts: Marts, reason_not_run: str | None) -> Section:
    # The tables of a method that did not run may be left from an earlier run, so they are not read.
    if reason_not_run:
        return Section(reason_not_run if reason_not_run.startswith("Not built") else f"Did not run. {reason_not_run}")
    try:
        return method.describe(marts)
    except INCOMPLETE as error:
        return Section(incomplete(error, f"dbt build --select +tag:{method.name}"))


def incomplete(error: duckdb.Error, command: str) -> str:
    cause = str(error).splitlines()[0].partition("Error: ")[2].rstrip("!.")
    return f"A table is missing, or from another version of endcap ({cause}). Run `{command}`."
