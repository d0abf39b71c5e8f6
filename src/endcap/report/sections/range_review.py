"""The delist curve and list of each category, and the user's own list."""

from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.blocks import Block, Chart, Heading, Table
from endcap.report.charts import Axis, Series
from endcap.report.marts import Marts, column, grouped
from endcap.report.words import counted, joined, number, sentence_case, top_note

GRID_SIZE, MOST_LISTED, MOST_OWN = 40, 15, 200


def reviews(marts: Marts, trees: list[str]) -> dict[str, list[Block]]:
    """The blocks for each tree_id."""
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
    listed = f"""
        from endcap__delist_ranking where tree_id in (select unnest($1)) and delist_rank <= {MOST_LISTED}
        order by delist_rank
    """
    curves, lists = (grouped(marts.rows(query, trees), "tree_id") for query in (points, listed))
    return {
        tree: [Heading("Range review"), curve_chart(curve), delist_table(lists[tree], curve)]
        for tree, curve in curves.items()
        if len(curve) > 1
    }


def curve_chart(points: list[Row]) -> Chart:
    full, removed = points[0], column(points, "removed_count")
    return Chart(
        f"The share of {full.measure} kept as products go",
        charts.plot(
            Axis("Products removed, in the order of the list"),
            Axis(f"Share of {full.measure} kept", "share"),
            Series("Shoppers switch", column(points, "share_kept"), "line", at=removed),
            Series(
                "If nobody switched", column(points, "share_kept_without_transfer"), "dashed", charts.GREY, at=removed
            ),
        ),
        note=f"By this estimate, {counted(full.spare, 'product')} of the {number(full.range_size)} on sale could go.",
    )


def delist_table(rows: list[Row], curve: list[Row]) -> Table:
    return Table(
        "First to delist",
        ["Rank", "Product", f"Its {curve[0].measure} a week", "Lost a week"],
        [[str(row.delist_rank), with_id(row), number(row.weekly_value, 2), number(row.weekly_loss, 2)] for row in rows],
        note=joined(
            "Ranked by the loss after shoppers switch. A negative loss is a gain.",
            "Protected products are not ranked.",
            top_note(len(rows), curve[-1].removed_count, "ranked first"),
        ),
        text_columns=2,
    )


def with_id(row: Row) -> str:
    """A list to act on needs the id."""
    return row.product_id if row.product_name in (None, row.product_id) else f"{row.product_name} ({row.product_id})"


def own_list(marts: Marts) -> list[Block]:
    rows = marts.rows("from endcap__delist_scores order by weekly_loss desc nulls last, product_id")
    if not rows:
        return []
    table = Table(
        "What it would cost, with the whole list removed at once",
        ["Product", "Measure", "Its own a week", "Moves to others", "Lost a week"],
        [
            [
                with_id(row),
                sentence_case(row.measure if row.status == "scored" else row.status),
                *(number(value, 2) for value in (row.weekly_value, row.weekly_value_moved, row.weekly_loss)),
            ]
            for row in rows[:MOST_OWN]
        ],
        note=top_note(MOST_OWN, len(rows), "largest losses"),
        text_columns=2,
        is_wide=True,
    )
    return [Heading("Your delist list"), table]
