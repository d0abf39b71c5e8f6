"""Each category's tree, where an item's demand goes, and its range review."""

import re
from types import SimpleNamespace as Row

from endcap.report.blocks import Block, Chart, Facts, Lookup, Prose, Section, Table, pick
from endcap.report.marts import SMALLEST_GROUP, Marts, column, grouped
from endcap.report.sections import range_review
from endcap.report.sections.dendrogram import dendrogram
from endcap.report.words import counted, joined, number, sentence_case, spoken, told_apart, top_note

MOST_TREES, MOST_LEAVES, MOST_DESTINATIONS = 350, 40, 6
STABLE, UNSTABLE = 0.5, 0.2  # adjusted Rand index; endcap__trees notes the lower one
WALKS_AWAY = "Nothing: the sale is lost"


def section(marts: Marts) -> Section:
    leaves = by_tree(
        marts, f"from endcap__tree_items where customer_count >= {SMALLEST_GROUP} order by customer_count desc, item_id"
    )
    every_tree = marts.rows("from endcap__trees order by customer_count desc, tree_id")
    trees = [tree for tree in every_tree if len(leaves[tree.tree_id]) > 1]
    if not trees:
        return Section(f"Too little data to show: no category has two items with {SMALLEST_GROUP} or more buyers.")
    merges = by_tree(marts, "from endcap__tree_merges order by step")
    branches = by_tree(marts, "from endcap__tree_branches order by step")
    clusters = by_tree(marts, "from endcap__tree_clusters order by cluster_id")
    transfers = by_tree(
        marts,
        f"""
            select tree_id, from_item_id, to_item_id, share from endcap__demand_transfer
            where coalesce(destination_rank, 0) <= {MOST_DESTINATIONS} order by destination_rank nulls last
        """,
    )
    reviews = range_review.reviews(marts)

    # The page opens on the most bought tree that is stable and well explained; the rest are in order of name.
    first = max(trees[:MOST_TREES], key=lambda tree: (is_stable(tree), min(len(decisions(tree)), 2)))
    views = []
    for tree in sorted(trees[:MOST_TREES], key=lambda tree: (tree is not first, title(tree).casefold())):
        key = tree.tree_id
        names = told_apart({leaf.item_id: leaf.item_name for leaf in leaves[key]})
        shown = [Row(**vars(leaf) | {"item_name": names[leaf.item_id]}) for leaf in leaves[key][:MOST_LEAVES]]
        blocks = [
            *verdict(tree),
            *structure(tree, shown, merges[key], branches[key], clusters[key]),
            *demand(tree, shown, names, transfers[key]),
            *reviews.get(key, []),
        ]
        views.append((title(tree), blocks))
    left_out = len(every_tree) - len(trees)
    note = joined(
        top_note(len(views), len(trees), "trees with the most customers"),
        f"{counted(left_out, 'other has', 'others have')} too few buyers for a tree." if left_out else "",
    )
    return Section(finding(trees, first), [*pick("Category", views, note), *range_review.own_list(marts)])


def by_tree(marts: Marts, query: str) -> dict[str, list[Row]]:
    return grouped(marts.rows(query), "tree_id")


def title(tree: Row) -> str:
    level = "" if tree.level == "product" else f", by {tree.level}"
    return tree.category + level + ("" if tree.segment == "all" else f", for {tree.segment}")


def is_stable(tree: Row) -> bool:
    return tree.status == "built" and (tree.stability or 0) >= STABLE


def decisions(tree: Row) -> list[str]:
    return spoken(tree.decision_order).split(", then ") if tree.decision_order else []


def finding(trees: list[Row], first: Row) -> str:
    stable = sum(map(is_stable, trees))
    if all(tree.stability is None for tree in trees):
        return f"Grew {counted(len(trees), 'tree')}, whose stability was not measured."
    order = decisions(first) if is_stable(first) else []
    return joined(
        f"In {title(first)}, shoppers choose by {', then '.join(order)}." if order else "",
        f"Of {counted(len(trees), 'tree')}, {counted(stable, 'is', 'are')} stable.",
        "A stable tree has much the same groups in each half of the customers.",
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
    return [Facts(facts), *([Prose(tree.note, is_warning=True)] if tree.note else [])]


def structure(tree: Row, leaves: list[Row], merges: list[Row], branches: list[Row], clusters: list[Row]) -> list[Block]:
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
        "What explains the lettered branches",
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
                top_note(len(leaves), tree.item_count, "items with the most buyers"),
            ),
            is_wide=True,
        ),
        *([branch_table] if explained else []),
        Table(
            "The groups",
            ["Group", "Most bought", "Items", "Stability"],
            [
                [
                    str(row.cluster_id),
                    row.top_item_name,
                    number(row.item_count),
                    number(row.stability, 2),
                ]
                for row in clusters
                if row.cluster_id in column(leaves, "cluster_id")
            ],
            note="A group with a stability of 1 comes out the same from each half of the customers.",
            text_columns=2,
        ),
    ]


def spoken_label(label: str) -> str:
    """`brand: Altura; roast: dark` reads `Altura, dark`. A bare number keeps its attribute."""
    return re.sub(r"(^|; )[^:;]+: (?!\d+(;|$))", r"\1", label).replace("; ", ", ")


def demand(tree: Row, leaves: list[Row], names: dict[str, str], transfers: list[Row]) -> list[Block]:
    source = {"fitted_category": "this category", "fitted_shop": "the whole shop"}.get(tree.walk_away_source)
    lookup = Lookup(
        "If we drop",
        title="What shoppers would buy in place of",
        axis="Share of its demand",
        note=f"The share lost is fitted on items that left the shelf in {source}."
        if source
        else "The share lost is assumed (endcap_tree_walk_away), not measured.",
    )
    by_item = grouped(transfers, "from_item_id")
    for leaf in leaves:
        if rows := by_item[leaf.item_id]:
            bars = [(names[row.to_item_id], row.share, "") for row in rows if row.to_item_id in names]
            lost = sum(row.share for row in rows if row.to_item_id is None)
            rest = 1 - lost - sum(share for _, share, _ in bars)
            others = [("Other items", rest, "")] if rest > 0.0005 else []
            lookup.add(leaf.item_name, [*bars, *others, (WALKS_AWAY, lost, "")])
    lookup.set_apart = ["Other items", WALKS_AWAY]
    return [lookup] if lookup.options else []
