"""A dendrogram from distances, and its clusters."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.cluster.hierarchy import linkage

CUT_HEIGHT = 0.7  # of the root's, as where SciPy's dendrogram changes colour
LOWEST_CUT = 0.4  # groups closer than this are one cluster, however low the root
MOST_CLUSTERS = 12


@dataclass(frozen=True)
class Tree:
    """SciPy's linkage matrix. Nodes 0 to n - 1 are the leaves, and merge s makes node n + s."""

    merges: np.ndarray

    @classmethod
    def grow(cls, distances: np.ndarray) -> "Tree":
        if len(distances) < 2:
            return cls(np.empty((0, 4)))
        return cls(linkage(distances[~np.tri(len(distances), dtype=bool)], "average"))

    @property
    def item_count(self) -> int:
        return len(self.merges) + 1

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of leaves under each node."""
        return np.concatenate([np.ones(self.item_count), self.merges[:, 3]]).astype(int)

    @cached_property
    def starts(self) -> np.ndarray:
        """The place, from the left of the dendrogram, of the first leaf under each node."""
        starts, sizes = [0] * len(self.sizes), self.sizes.tolist()
        for step, (left, right) in reversed(list(enumerate(self.merges[:, :2].astype(int).tolist()))):
            starts[left] = starts[self.item_count + step]
            starts[right] = starts[left] + sizes[left]
        return np.array(starts)

    def leaves(self, node: int) -> np.ndarray:
        place = self.starts[: self.item_count] - self.starts[node]
        return np.flatnonzero((place >= 0) & (place < self.sizes[node]))

    def clusters(self, count: int) -> np.ndarray:
        """Each leaf's cluster once the last `count` - 1 merges are undone, numbered from 1, left to right."""
        undone = self.merges[max(self.item_count - count, 0) :]
        edges = np.sort(self.starts[undone[:, 1].astype(int)])
        return 1 + np.searchsorted(edges, self.starts[: self.item_count], side="right")

    def natural_cluster_count(self) -> int:
        """Undo the merges that are nearly as high as the root, unless all are: then nothing groups the items."""
        heights = self.merges[:, 2]
        high = int(np.sum(heights > max(CUT_HEIGHT * heights.max(initial=0), LOWEST_CUT)))
        return 1 if high == len(heights) else min(high + 1, MOST_CLUSTERS)
