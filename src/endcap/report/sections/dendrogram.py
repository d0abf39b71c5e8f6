"""Lays out a tree from top to bottom, for the leaves that are shown."""

from collections import defaultdict
from dataclasses import dataclass
from string import ascii_uppercase
from types import SimpleNamespace as Row

from endcap.report import charts
from endcap.report.charts import Axis, Drawing, short
from endcap.report.marts import grouped
from endcap.report.words import number, spoken

MOST_MARKS = 8


@dataclass
class Dendrogram:
    drawing: Drawing
    marked: dict[str, Row]  # the explained branches, by the letter that marks each


def dendrogram(leaves: list[Row], merges: list[Row], branches: list[Row], headings: dict[int, str]) -> Dendrogram:
    """`merges` is the whole tree. A merge with no shown leaf on one side is passed through, so distances stay true."""
    labels: list[str] = []
    heading_rows, dots, row_of = [], [], {}
    for cluster, members in grouped(sorted(leaves, key=lambda leaf: leaf.leaf_position), "cluster_id").items():
        heading_rows.append(len(labels))
        labels.append(headings[cluster])
        for leaf in members:
            row_of[leaf.leaf_index] = len(labels)
            dots.append([len(labels), cluster_colour(cluster), f"{number(leaf.customer_count)} buyers"])
            labels.append(leaf.item_name)

    places: dict[int, tuple[float | None, float]] = {index: (None, row) for index, row in row_of.items()}
    forks, links = {}, defaultdict(list)
    for merge in merges:
        node = len(merges) + 1 + merge.step
        sides = [places[side] for side in (merge.left_index, merge.right_index) if side in places]
        if len(sides) == 1:
            places[node] = sides[0]
        elif sides:
            places[node] = forks[merge.step] = (short(max(merge.distance, 0.0)), short((sides[0][1] + sides[1][1]) / 2))
            links[cluster_colour(merge.cluster_id)].append([forks[merge.step][0], *sides[0], *sides[1]])

    explained = [branch for branch in branches if branch.is_explained and branch.step in forks]
    explained.sort(key=lambda branch: (-branch.left_item_count - branch.right_item_count, -branch.step))
    marked = dict(zip(ascii_uppercase[:MOST_MARKS], explained, strict=False))
    return Dendrogram(
        {
            "kind": "dendrogram",
            "x": vars(Axis("Distance between the sides (square-root scale)")),
            "labels": labels,
            "headings": heading_rows,
            "leaves": dots,
            "links": links,  # by colour: the distance, then each side's distance (None for a leaf) and row
            "marks": [
                [*forks[row.step], letter, spoken(row.attribute), row.description] for letter, row in marked.items()
            ],
        },
        marked,
    )


def cluster_colour(cluster: int | None) -> str:
    return charts.GREY if cluster is None else charts.colour(cluster - 1)
