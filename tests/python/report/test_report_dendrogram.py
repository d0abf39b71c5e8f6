"""The drawn tree against SciPy's."""

from itertools import combinations
from types import SimpleNamespace as Row

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, leaves_list, linkage
from scipy.spatial.distance import squareform

from endcap.report.sections.dendrogram import dendrogram


@pytest.mark.parametrize("seed", range(20))
def test_shown_leaves_join_at_their_distance_in_the_whole_tree(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(2, 30))
    tree = linkage(random.random(count * (count - 1) // 2), "average")
    merges = [
        Row(step=step, left_index=int(left), right_index=int(right), distance=distance, cluster_id=1)
        for step, (left, right, distance, _) in enumerate(tree)
    ]
    position = np.argsort(leaves_list(tree))
    shown = random.choice(count, random.integers(2, count + 1), replace=False)
    leaves = [Row(leaf_index=i, leaf_position=position[i], item_name=i, cluster_id=1, customer_count=10) for i in shown]

    drawing = dendrogram(leaves, merges, [], {1: "Group 1"}).drawing

    # Follows the lines, as a reader would, and reads each join's distance off the axis.
    under = {(0, row): [drawing["labels"][row]] for row, *_ in drawing["leaves"]}
    joined_at = {}
    (links,) = drawing["links"].values()
    for at, upper_at, upper_row, lower_at, lower_row in links:
        upper, lower = under.pop((upper_at, upper_row)), under.pop((lower_at, lower_row))
        assert max(upper_at, lower_at) < at and upper_row < lower_row
        joined_at |= {frozenset((a, b)): float(dict(drawing["ticks"])[at]) for a in upper for b in lower}
        under[at, round((upper_row + lower_row) / 2, 2)] = upper + lower
    expected = squareform(cophenet(tree))
    assert joined_at == pytest.approx({frozenset(pair): expected[pair] for pair in combinations(shown, 2)}, abs=0.005)
