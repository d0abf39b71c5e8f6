"""The data's size and dates, and what was set aside."""

from dataclasses import dataclass
from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.blocks import Block, Chart, Facts, Section, Table
from endcap.report.charts import Axis, Series
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.words import counted, day, joined, listed, number, people, percent, sentence_case, spoken, top_note

INPUTS = {"transactions": "till lines", "events": "web events", "products": "products", "customers": "customers"}
ONE_ROW_A_PERSON = ("customers", "identities")
MOST_CANDIDATES = 10


@dataclass
class Overview:
    is_simulated: bool
    period: str
    headline: list[Block]
    details: Section


def overview(marts: Marts) -> Overview:
    is_simulated = marts.setting("data_source") == "simulated demo"
    checks = marts.rows("from endcap__data_quality order by input_name, outcome desc, row_count desc, check_name")
    days = marts.rows("from endcap__coverage where kind = 'all' order by feed desc, day")
    feeds = grouped(days, "feed")

    used = {row.input_name: size(row) for row in checks if row.outcome == "used"}
    sizes = {sentence_case(label): used[name] for name, label in INPUTS.items() if name in used}
    linked = f"select match_rate from endcap__identity_match where linked_visitor_count >= {SMALLEST_GROUP}"
    if match := marts.first(linked):
        sizes["Visitors recognised"] = percent(match.match_rate)
    mark = "Simulated data: the shop, its products and its customers are made up." if is_simulated else ""

    candidates = marts.rows(f"""
        select *, count(*) over () as total from endcap__non_merchandise_candidates
        order by basket_count desc, product_id limit {MOST_CANDIDATES}
    """)
    return Overview(
        is_simulated,
        period=joined(
            mark, *(period(feed, feeds.get(feed, [])) for feed in ("transactions", "events") if feed in used)
        ),
        headline=[Facts(sizes)],
        details=Section(
            joined(set_aside(checks), *(gaps(feed, rows) for feed, rows in feeds.items()), doubts(candidates)),
            [
                *(daily_chart(feed, rows) for feed, rows in feeds.items() if len(rows) > 1),
                checks_table(checks),
                *([candidates_table(candidates)] if candidates else []),
            ],
        ),
    )


def size(check: Row) -> str:
    return people(check.row_count) if check.input_name in ONE_ROW_A_PERSON else number(check.row_count)


def period(feed: str, days: list[Row]) -> str:
    if not days:
        return f"The {INPUTS[feed]} have no dates."
    dates = [row.day for row in days if row.row_count] or column(days, "day")
    return f"{sentence_case(INPUTS[feed])} from {day(dates[0])} to {day(dates[-1])}."


def set_aside(checks: list[Row]) -> str:
    parts = []
    for name, rows in grouped(checks, "input_name").items():
        if reasons := [row for row in rows if row.outcome == "set_aside"]:
            total = Row(input_name=name, row_count=sum(column(reasons, "row_count")))
            noun = "catalogue rows" if name == "products" else INPUTS.get(name, f"{spoken(name)} rows")
            causes = listed([spoken(row.check_name) for row in reasons])
            parts.append(f"{size(total)} {noun.removesuffix('s') if size(total) == '1' else noun} ({causes})")
    return f"Set aside: {'; '.join(parts)}." if parts else "No row was set aside."


def gaps(feed: str, days: list[Row]) -> str:
    count = sum(row.is_gap for row in days)
    return f"{sentence_case(INPUTS[feed])} are missing or far below normal on {counted(count, 'day')}." if count else ""


def doubts(candidates: list[Row]) -> str:
    return f"{counted(candidates[0].total, 'product')} may not be merchandise." if candidates else ""


def daily_chart(feed: str, days: list[Row]) -> Chart:
    label, gap_days = sentence_case(INPUTS[feed]), [row for row in days if row.is_gap]
    return Chart(
        f"{label} each day",
        charts.plot(
            Axis("Day", "date"),
            Axis(label),
            Series("", column(days, "row_count"), "line", at=column(days, "day")),
            Series(
                "Missing, or far below normal",
                column(gap_days, "row_count"),
                "dot",
                charts.VERMILION,
                at=column(gap_days, "day"),
            ),
        ),
    )


def checks_table(checks: list[Row]) -> Table:
    outcomes = {"used": "Used", "set_aside": "Set aside: {}", "noted": "Used, but {}"}
    return Table(
        "What became of each input's rows",
        ["Input", "Outcome", "Rows"],
        [
            [sentence_case(row.input_name), outcomes[row.outcome].format(spoken(row.check_name)), size(row)]
            for row in checks
        ],
        note="Rows marked “Used, but” are among those used, and may overlap.",
        text_columns=2,
    )


def candidates_table(candidates: list[Row]) -> Table:
    return Table(
        "Products that may not be merchandise",
        ["Product", "Id", "Why"],
        [[row.product_name, row.product_id, row.reason] for row in candidates],
        note=joined(
            top_note(len(candidates), candidates[0].total, "most bought"),
            "They count as merchandise until you list them in endcap_non_merchandise_products.",
        ),
        text_columns=3,
    )
