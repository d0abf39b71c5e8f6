"""Lays out a tree from top to bottom, for the leaves that are shown."""

from collections import defaultdict
from dataclasses import dataclass
from string import ascii_uppercase
from types import SimpleNamespace as Row
from typing import NamedTuple

from endcap.report import charts
from endcap.report.charts import Axis, Drawing
from endcap.report.marts import grouped
from endcap.report.words import number, spoken

MOST_MARKS = 8


@dataclass
class Dendrogram:
    drawing: Drawing
    marked: dict[str, Row]  # the explained branches, by the letter that marks each


class Merge(NamedTuple):
    step: int
    left_index: int
    right_index: int
    distance: float
    cluster_id: int | None


class Join(NamedTuple):
    merge: Merge
    node: int
    upper: int
    lower: int


def dendrogram(leaves: list[Row], merges: list[Merge], branches: list[Row], headings: dict[int, str]) -> Dendrogram:
    """`merges` is the whole tree, in order of step. `leaves` (two or more) and `branches` are those to show."""
    labels: list[str] = []
    heading_rows, dots, row_of = [], [], {}
    for cluster, members in grouped(sorted(leaves, key=lambda leaf: leaf.leaf_position), "cluster_id").items():
        heading_rows.append(len(labels))
        labels.append(headings[cluster])
        for leaf in members:
            row_of[leaf.leaf_index] = len(labels)
            dots.append([len(labels), cluster_colour(cluster), f"{number(leaf.customer_count)} buyers"])
            labels.append(leaf.item_name)

    joins = shown_joins(merges, set(row_of))
    places = {index: (0.0, float(row)) for index, row in row_of.items()}
    forks, links = {}, defaultdict(list)
    for (merge, node, upper, lower), at in zip(joins, spread([join.merge.distance for join in joins]), strict=True):
        places[node] = forks[merge.step] = (at, round((places[upper][1] + places[lower][1]) / 2, 2))
        links[cluster_colour(merge.cluster_id)].append([at, *places[upper], *places[lower]])

    explained = [branch for branch in branches if branch.step in forks]
    explained.sort(key=lambda branch: (-branch.left_item_count - branch.right_item_count, -branch.step))
    marked = dict(zip(ascii_uppercase[:MOST_MARKS], explained, strict=False))
    return Dendrogram(
        {
            "kind": "dendrogram",
            "x": vars(Axis("Distance between the sides (uneven scale)")),
            "labels": labels,
            "headings": heading_rows,
            "leaves": dots,
            "links": links,  # by colour: how far across the join is, then each side's place across and row
            "ticks": [[forks[join.merge.step][0], number(join.merge.distance, 2)] for join in joins],
            "marks": [
                [*forks[row.step], letter, spoken(row.attribute), row.description] for letter, row in marked.items()
            ],
        },
        marked,
    )


def shown_joins(merges: list[Merge], leaves: set[int]) -> list[Join]:
    """The merges with a shown leaf on each side. The others are passed through, so distances stay true."""
    stand_ins = {leaf: leaf for leaf in leaves}
    joins = []
    for merge in merges:
        node = len(merges) + 1 + merge.step
        sides = [stand_ins[side] for side in (merge.left_index, merge.right_index) if side in stand_ins]
        if len(sides) == 2:
            joins.append(Join(merge, node, *sides))
            stand_ins[node] = node
        elif sides:
            stand_ins[node] = sides[0]
    return joins


def spread(distances: list[float]) -> list[float]:
    """Places rising distances between 0 and 1: half by size, and half by rank, as close substitutes crowd together."""
    reach = distances[-1] - distances[0] or 1
    return [
        round(((distance - distances[0]) / reach + rank / len(distances)) / 2, 3)
        for rank, distance in enumerate(distances, 1)
    ]


def cluster_colour(cluster: int | None) -> str:
    return charts.GREY if cluster is None else charts.colour(cluster - 1)
