"""What could go from each category and at what cost, what is protected, and the user's own list."""

from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.blocks import Block, Chart, Checklist, Heading, Prose, Table
from endcap.report.charts import Axis, Series
from endcap.report.marts import Marts, column
from endcap.report.words import counted, joined, number, people, percent, sentence_case, top_note, whole_percent

GRID_SIZE, MOST_RECOMMENDED, BELOW_THE_LINE, MOST_PROTECTED, MOST_OWN = 30, 1000, 5, 200, 200
PROTECTIONS = {
    "must_keep": "On your list to keep",
    "no_substitute": "Its buyers take no substitute",
    "seasonal": "Seasonal",
    "absent": "Out of stock lately",
    "last_of_kind": "Best seller of its kind",
    "launch": "New",
    "never_sold": "Not yet sold",
}
LISTED = f"""
    from endcap__delist_ranking where tree_id in (select unnest($1))
    qualify delist_rank <= {MOST_RECOMMENDED}
        and delist_rank <= count_if(is_recommended) over (partition by tree_id) + {BELOW_THE_LINE}
"""


def finding(marts: Marts) -> str:
    totals = marts.rows("""
        select
            measure, count(*) as on_sale, count_if(is_recommended) as spare, min(caveat) as caveat,
            sum(weekly_loss order by product_id) filter (is_recommended) as loss,
            sum(weekly_value order by product_id) as value
        from endcap__delist_ranking group by measure order by measure
    """)
    caveat, spare = max((row.caveat or "" for row in totals), default=""), sum(column(totals, "spare"))
    if not spare:
        return joined("No product is advised away.", caveat)
    costs = " and ".join(cost(row.loss, row.value, row.measure) for row in totals if row.spare)
    return joined(f"{number(spare)} of {counted(sum(column(totals, 'on_sale')), 'product')} could go, {costs}.", caveat)


def cost(loss: float, whole: float, measure: str) -> str:
    share = f" ({percent(abs(loss) / whole)})" if whole > 0 else ""
    amount = number(abs(loss), 2 if abs(loss) < 100 else 0)
    return f"{'gaining' if loss < 0 else 'losing'} {amount} in {measure} a week{share}"


def accuracy(marts: Marts) -> str:
    trials = marts.rows("from endcap__delist_evaluation where cut_count > 0 order by later_weekly_loss, model")
    if not trials:
        return ""
    forecast = next((row for row in trials if row.model == "forecast"), trials[0])
    plain = next((row for row in trials if row is not forecast), forecast)
    return (
        f"Cutting the first fifth 12 weeks ago would have lost {number(forecast.later_weekly_loss)} a week by the "
        f"forecast, and {number(plain.later_weekly_loss)} by the best plain sort. The better one ranks today's lists."
    )


def queries() -> tuple[str, ...]:
    """The lists, the protected products and the curves of the trees in $1."""
    protected = f"""
        select *, count(*) over (partition by tree_id) as total from endcap__delist_ranking
        where tree_id in (select unnest($1)) and protected_as is not null
        qualify row_number() over (partition by tree_id order by weekly_value desc, product_id) <= {MOST_PROTECTED}
        order by protected_as, weekly_value desc, product_id
    """
    # One point for each cell of a coarse grid, so that a steep end keeps its shape.
    points = f"""
        from (
            select *, count(*) over (partition by tree_id) as point_count
            from endcap__range_curve where tree_id in (select unnest($1)) and share_kept is not null
        )
        join (select tree_id, count_if(is_recommended) spare from endcap__delist_ranking group by all) using (tree_id)
        qualify removed_count = 0 or removed_count = max(removed_count) over (
            partition by
                tree_id,
                {GRID_SIZE} * removed_count // point_count,
                round({GRID_SIZE} * least(greatest(share_kept, -1), 2))
        )
        order by removed_count
    """
    return f"{LISTED} order by delist_rank", protected, points


def review(name: str, listed: list[Row], protected: list[Row], curve: list[Row], moves: dict[str, str]) -> list[Block]:
    """`moves` says where each product's demand goes."""
    if not curve:
        return []
    full, recommended = curve[0], [row for row in listed if row.is_recommended]
    verdict = f"In {name}, none of the {number(full.range_size)} products on sale is advised away."
    if recommended:
        verdict = f"In {name}, {number(full.spare)} of the {number(full.range_size)} products on sale could go"
        loss = cost(sum(column(recommended, "weekly_loss")), full.weekly_value_kept, full.measure)
        verdict += f", {loss}." if len(recommended) == full.spare else "."
    return [
        Prose(joined(verdict, listed[0].caveat if listed else "")),
        *([checklist(name, listed, full, moves)] if listed else []),
        *([protected_table(name, protected)] if protected else []),
        *([curve_chart(name, curve)] if len(curve) > 1 else []),
    ]


def checklist(name: str, rows: list[Row], full: Row, moves: dict[str, str]) -> Checklist:
    line = sum(column(rows, "is_recommended"))
    figures = [f"{full.measure.capitalize()} a week", "Lost alone", "Lost after those above"]
    return Checklist(
        f"{name}: products to delist",
        ["Drop", "Product", "Id", "Its demand goes to", "Buyers", "Who buy nothing else here", *figures],
        [
            [
                *("", row.product_name, row.product_id, moves[row.product_id]),
                *map(people, (row.buyer_count, row.exclusive_buyer_count)),
                *(number(value, 2) for value in (row.weekly_value, row.weekly_loss_alone, row.weekly_loss)),
            ]
            for row in rows
        ],
        note=joined(
            "Those above the line are recommended.",
            "Figures are forecasts for the next 12 weeks; a negative loss is a gain.",
            top_note(line, full.spare, "ranked first"),
        ),
        text_columns=4,
        is_wide=True,
        losses=[(round(row.weekly_loss_alone or row.weekly_loss, 5), round(row.weekly_loss, 5)) for row in rows],
        line=line,
        unit=f"in {full.measure} a week",
    )


def destinations(moves: list[Row], names: dict[str, str]) -> str:
    first = [f"{whole_percent(row.share)} {names[row.to_item_id]}" for row in moves if row.item_name][:1]
    return "; ".join([*first, *(f"{whole_percent(row.share)} lost" for row in moves if row.to_item_id is None)])


def protected_table(name: str, rows: list[Row]) -> Table:
    return Table(
        f"{name}: protected from delisting",
        ["Product", "Id", "Why", f"{rows[0].measure.capitalize()} a week"],
        [
            [
                row.product_name,
                row.product_id,
                PROTECTIONS.get(row.protected_as, "Protected"),
                number(row.weekly_value, 2),
            ]
            for row in rows
        ],
        note=top_note(len(rows), rows[0].total, "worth most"),
        text_columns=3,
    )


def curve_chart(name: str, points: list[Row]) -> Chart:
    full, removed = points[0], column(points, "removed_count")
    return Chart(
        f"{name}: the share of {full.measure} kept as products go",
        charts.plot(
            Axis("Products removed, in the order of the list", reference=full.spare),
            Axis(f"Share of {full.measure} kept", "share"),
            Series("Shoppers switch", column(points, "share_kept"), "line", at=removed),
            Series(
                "If nobody switched", column(points, "share_kept_without_transfer"), "dashed", charts.GREY, at=removed
            ),
        ),
        note="The dotted line is the recommended cut.",
    )


def own_list(marts: Marts) -> list[Block]:
    rows = marts.rows("from endcap__delist_scores order by weekly_loss desc nulls last, product_id")
    if not rows:
        return []
    table = Table(
        "What it would cost, with the whole list removed at once",
        ["Product", "Id", "Measure", "Its own a week", "Moves to others", "Lost a week"],
        [
            [
                *(row.product_name or "", row.product_id),
                sentence_case(row.measure if row.status == "scored" else row.status),
                *(number(value, 2) for value in (row.weekly_value, row.weekly_value_moved, row.weekly_loss)),
            ]
            for row in rows[:MOST_OWN]
        ],
        note=top_note(MOST_OWN, len(rows), "largest losses"),
        text_columns=3,
        is_wide=True,
    )
    return [Heading("Your delist list"), table]
