"""Puts the sections, the styles and the scripts into one file."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace as Row

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined

from endcap.errors import InputError, writing
from endcap.report.blocks import Section
from endcap.report.marts import SMALLEST_GROUP, Marts, open_marts
from endcap.report.sections import (
    browse_effect,
    campaigns,
    data,
    decision_tree,
    next_purchase,
    outlook,
    propensity,
    upsell,
)
from endcap.report.upgrade import upgrade
from endcap.report.words import joined


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    question: str
    describe: Callable[[Marts], Section]
    tag: str = ""  # where it is not the name


METHODS = (
    Method("decision_tree", "Range review", "What could go, and how do shoppers choose?", decision_tree.section),
    Method("next_purchase", "Next purchase", "What will each customer buy next, and when?", next_purchase.section),
    Method("outlook", "Outlook", "Who is leaving, and what are they worth?", outlook.section, "propensity"),
    Method("browse_effect", "Browse effect", "Do people who view a brand go on to buy it?", browse_effect.section),
    Method("propensity", "Propensity", "Which visitors are about to buy?", propensity.section),
    Method("upsell", "Upsell", "What should be offered with what is in the basket?", upsell.section),
    Method("campaigns", "Campaigns", "Whom can we contact, and what did it earn?", campaigns.section),
)
NOT_BUILT = Row(reason="Not built in this run.")
# What DuckDB raises for a missing table or column.
INCOMPLETE = (duckdb.CatalogException, duckdb.BinderException)


def write_report(database: Path, out: Path, schema: str | None = None) -> None:
    if out.exists() and out.samefile(database):
        raise InputError(f"{out} is the database. Choose another --out.")
    with open_marts(database, schema) as marts:
        upgrade(marts)
        page = render(marts)
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(page.encode())


def render(marts: Marts) -> str:
    try:
        states = {row.method: row for row in marts.rows("select method, reason, shortage from endcap__methods")}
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
        sections=[(method, describe(method, marts, states.get(method.name, NOT_BUILT))) for method in METHODS],
        smallest_group=SMALLEST_GROUP,
        plotly=(files("plotly") / "package_data/plotly.min.js").read_text(encoding="utf-8"),
    )


def describe(method: Method, marts: Marts, state: Row) -> Section:
    # The tables of a method that did not run may be left from an earlier run, so they are not read.
    if state.reason:
        return Section(state.reason if state.reason.startswith("Not built") else f"Did not run. {state.reason}")
    try:
        section = method.describe(marts)
    except INCOMPLETE as error:
        return Section(incomplete(error, f"dbt build --select +tag:{method.tag or method.name}"))
    return section if section.blocks else Section(joined(section.finding, state.shortage))


def incomplete(error: duckdb.Error, command: str) -> str:
    cause = str(error).splitlines()[0].partition("Error: ")[2].rstrip("!.")
    return f"A table is missing, or from another version of endcap ({cause}). Run `{command}`."
