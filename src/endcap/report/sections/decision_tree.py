"""Each category's range review, where an item's demand goes, and its tree."""

import re
from types import SimpleNamespace as Row

from endcap.report.blocks import Block, Chart, Facts, Heading, Lookup, Picker, Prose, Section, Table
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.sections import range_review
from endcap.report.sections.dendrogram import Merge, dendrogram
from endcap.report.words import counted, joined, number, sentence_case, spoken, told_apart, top_note

MOST_TREES, MOST_LEAVES, MOST_DESTINATIONS = 350, 40, 5
STABLE, UNSTABLE = 0.5, 0.2  # adjusted Rand index; endcap__trees notes the lower one
OTHERS, WALKS_AWAY = "Other items", "Nothing: the sale is lost"
LEAVES = f"from endcap__tree_items where customer_count >= {SMALLEST_GROUP}"


def section(marts: Marts) -> Section:
    trees = marts.rows(f"""
        select
            *,
            tree_id in (select tree_id {LEAVES} group by tree_id having count(*) > 1) as has_leaves,
            status = 'built' and coalesce(stability >= {STABLE}, false) as is_stable,
            tree_id in (select tree_id from endcap__delist_ranking where is_recommended) as has_advice,
            count(*) over () as total,
            count(*) filter (where is_stable) over () as stable_count,
            count(stability) over () as measured_count,
            (select count(*) from endcap__trees) - total as left_out_count
        from endcap__trees where has_leaves or has_advice
        order by customer_count desc, tree_id limit {MOST_TREES}
    """)
    if not trees:
        return Section(f"Too little data to show: no category has two items with {SMALLEST_GROUP} or more buyers.")
    keys = column(trees, "tree_id")
    leaves, linkages, branches, clusters, transfers, listed, protected, curves = (
        grouped(marts.rows(sql, keys), "tree_id") for sql in (*queries(), *range_review.queries())
    )

    # The page opens on the most bought tree that is stable and well explained; the rest are in order of name.
    first = max(trees, key=lambda tree: (tree.is_stable, tree.has_advice, min(len(decisions(tree)), 2)))
    views = []
    for tree in sorted(trees, key=lambda tree: (tree is not first, title(tree).casefold())):
        key, moves = tree.tree_id, grouped(transfers[tree.tree_id], "from_item_id")
        origins = {row.product_id: row.product_name for row in listed[key]} | {
            row.item_id: row.item_name for row in leaves[key]
        }
        names = told_apart({row.to_item_id: row.item_name for row in transfers[key] if row.item_name} | origins)
        in_brief = {item: range_review.destinations(moves[item], names) for item in origins}
        blocks = [
            *range_review.review(title(tree), listed[key], protected[key], curves[key], in_brief),
            *demand(tree, list(origins), names, moves),
        ]
        if tree.has_leaves:
            shown = [Row(**vars(leaf) | {"item_name": names[leaf.item_id]}) for leaf in leaves[key]]
            merges = [Merge(*values) for linkage in linkages[key] for values in linkage.merges]
            blocks += [*verdict(tree), *structure(tree, shown, merges, branches[key], clusters[key])]
        views.append((title(tree), blocks))
    left_out = first.left_out_count
    note = joined(
        top_note(len(views), first.total, "trees with the most customers"),
        f"{counted(left_out, 'other has', 'others have')} too few buyers, and nothing to delist." if left_out else "",
    )
    return Section(
        range_review.finding(marts),
        [Picker("Category", views, note, prints_alone=True), *range_review.own_list(marts)],
        where="endcap__delist_ranking",
        accuracy=joined(range_review.accuracy(marts), stable_share(first)),
    )


def queries() -> tuple[str, ...]:
    """What the trees in $1 show. The groups take turns to show a leaf, so that none is crowded out."""
    is_shown = "tree_id in (select unnest($1))"
    leaves = f"""
        from (
            select *, row_number() over (partition by tree_id, cluster_id order by customer_count desc, item_id) as turn
            {LEAVES} and {is_shown}
        )
        qualify row_number() over (partition by tree_id order by turn, customer_count desc, item_id) <= {MOST_LEAVES}
        order by customer_count desc, item_id
    """
    linkages = f"""
        select tree_id, list(row({", ".join(Merge._fields)}) order by step) as merges
        from endcap__tree_merges where {is_shown} group by tree_id
    """
    branches = f"from endcap__tree_branches where {is_shown} and is_explained order by step"
    clusters = f"from endcap__tree_clusters semi join ({leaves}) using (tree_id, cluster_id) order by cluster_id"
    # Demand to or from a leaf follows its buyers' trips, so one with few buyers is left out.
    transfers = f"""
        with items as (
            select tree_id, item_id, item_name {LEAVES}
            union all select tree_id, product_id, product_name from endcap__delist_ranking where not is_in_tree
        ),
        origins as (
            select tree_id, item_id from ({leaves}) union select tree_id, product_id from ({range_review.LISTED})
        )
        select moves.tree_id, moves.from_item_id, moves.to_item_id, moves.share, taker.item_name
        from endcap__demand_transfer as moves
        semi join (from origins semi join items using (tree_id, item_id)) as origin
            on moves.tree_id = origin.tree_id and moves.from_item_id = origin.item_id
        left join items as taker on moves.tree_id = taker.tree_id and moves.to_item_id = taker.item_id
        where coalesce(destination_rank, 0) <= {MOST_DESTINATIONS} order by destination_rank nulls last, from_item_id
    """
    return leaves, linkages, branches, clusters, transfers


def title(tree: Row) -> str:
    level = "" if tree.level == "product" else f", by {tree.level}"
    return tree.category + level + ("" if tree.segment == "all" else f", for {tree.segment}")


def decisions(tree: Row) -> list[str]:
    return spoken(tree.decision_order).split(", then ") if tree.decision_order else []


def stable_share(first: Row) -> str:
    if not first.measured_count:
        return ""
    return (
        f"Of {counted(first.measured_count, 'tree')}, {counted(first.stable_count, 'has', 'have')} "
        "much the same groups in each half of the customers."
    )


def stability(tree: Row) -> str:
    if tree.stability is None:
        return "Not measured"
    grade = "Stable" if tree.stability >= STABLE else "Tentative" if tree.stability >= UNSTABLE else "Unstable"
    return f"{grade}, {number(tree.stability, 2)}"


def verdict(tree: Row) -> list[Block]:
    facts = {
        "Shoppers choose by": sentence_case(tree.decision_order or "no clear attribute"),
        "Stability (0 is chance, 1 is best)": stability(tree),
        "Items in the tree": number(tree.item_count),
        "Customers": number(tree.customer_count),
    }
    heading = Heading(f"How shoppers choose in {title(tree)}")
    return [heading, Facts(facts), *([Prose(tree.note, is_warning=True)] if tree.note else [])]


def structure(
    tree: Row, leaves: list[Row], merges: list[Merge], branches: list[Row], clusters: list[Row]
) -> list[Block]:
    headings = {
        row.cluster_id: joined(f"Group {row.cluster_id}", row.label and f"({spoken_label(row.label)})")
        for row in clusters
    }
    laid_out = dendrogram(leaves, merges, branches, headings)
    explained = [
        [letter, sentence_case(row.attribute), row.left_values, row.right_values, number(row.score, 2)]
        for letter, row in laid_out.marked.items()
    ]
    branch_table = Table(
        f"{title(tree)}: what explains the lettered branches",
        ["", "Splits by", "Upper side", "Lower side", "Fit"],
        explained,
        note="A fit of 1 is a clean split, and 0 is chance. Only the largest explained branches have a letter.",
        text_columns=4,
    )
    return [
        Chart(
            f"{title(tree)}: which items shoppers treat as substitutes",
            laid_out.drawing,
            note=joined(
                "The further left two items join, the closer substitutes they are. Each colour is a group.",
                top_note(len(leaves), tree.item_count, "most bought items, taken from each group in turn"),
            ),
            is_wide=True,
        ),
        *([branch_table] if explained else []),
        Table(
            f"{title(tree)}: the groups",
            ["Group", "Most bought", "Items", "Stability"],
            [
                [str(row.cluster_id), row.top_item_name, number(row.item_count), number(row.stability, 2)]
                for row in clusters
            ],
            note=joined(
                "A group with a stability of 1 comes out the same from each half of the customers.",
                top_note(len(clusters), tree.cluster_count, "groups with the most buyers"),
            ),
            text_columns=2,
        ),
    ]


def spoken_label(label: str) -> str:
    """`brand: Altura; roast: dark` reads `Altura, dark`. A bare number keeps its attribute."""
    return re.sub(r"(^|; )[^:;]+: (?!\d+(;|$))", r"\1", label).replace("; ", ", ")


def demand(tree: Row, origins: list[str], names: dict[str, str], moves: dict[str, list[Row]]) -> list[Block]:
    source = {"fitted_category": "this category", "fitted_shop": "the whole shop"}.get(tree.walk_away_source)
    lookup = Lookup(
        "If we drop",
        title=f"{title(tree)}: what shoppers would buy in place of",
        axis="Share of its demand",
        set_apart=[OTHERS, WALKS_AWAY],
        note=f"The share lost is fitted on items that left the shelf in {source}."
        if source
        else "The share lost is assumed (endcap_tree_walk_away), not measured.",
    )
    for item in (item for item in origins if moves[item]):
        bars = [(names[row.to_item_id], row.share, "") for row in moves[item] if row.item_name]
        lost = sum(row.share for row in moves[item] if row.to_item_id is None)
        rest = 1 - lost - sum(share for _, share, _ in bars)
        others = [(OTHERS, rest, "")] if rest > 0.0005 else []
        lookup.add(names[item], [*bars, *others, (WALKS_AWAY, lost, "")])
    return [lookup] if lookup.options else []
