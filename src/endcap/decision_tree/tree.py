"""A dendrogram from distances, and its clusters."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.cluster.hierarchy import linkage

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

    def natural_cluster_count(self, distances: np.ndarray) -> int:
        """The cut with the best mean silhouette (Rousseeuw 1987), or 1 where no cut parts unlike items."""
        most = min(MOST_CLUSTERS, self.item_count - 1)
        if most < 2:
            return 1
        undone = self.merges[::-1][: most - 1, :2].astype(int)
        nodes = undone.ravel()
        place = self.starts[: self.item_count, None] - self.starts[nodes]
        is_member = (place >= 0) & (place < self.sizes[nodes])
        others = self.sizes[nodes] - is_member
        mean = (distances @ is_member - np.diag(distances)[:, None] * is_member) / np.maximum(others, 1)

        # Cut c undoes c + 1 merges. A node is one of its clusters once its parent's merge is undone, until its own is.
        cut = np.arange(most - 1)[:, None, None]
        is_cluster = (np.arange(len(nodes)) // 2 <= cut) & (nodes < len(self.sizes) - 1 - cut)
        is_own = is_cluster & is_member
        within = (mean * is_own).sum(axis=2)
        nearest = np.where(is_cluster & ~is_member, mean, np.inf).min(axis=2)
        has_company = (is_own & (others > 0)).any(axis=2)
        silhouette = (has_company * (nearest - within) / np.maximum(np.maximum(within, nearest), 1e-6)).mean(axis=1)
        return int(silhouette.argmax()) + 2 if silhouette.max() > 0.01 else 1
