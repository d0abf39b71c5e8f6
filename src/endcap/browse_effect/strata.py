"""Many stratified analyses in one set of arrays, so that each formula runs once over all of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

CELLS = ["browsed_bought", "browsed_only", "bought_only", "neither"]


@dataclass(frozen=True)
class Strata:
    """One 2x2 table a stratum. The formulas call its cells a, b, c and d, in the order of `CELLS`."""

    cells: np.ndarray  # 4 by strata; floats, because products of counts overflow integers
    analysis: np.ndarray  # the analysis that each stratum belongs to, from 0
    analysis_count: int

    @classmethod
    def pooled(cls, tables: ArrayLike, analysis: ArrayLike, analysis_count: int) -> "Strata":
        cells = np.ascontiguousarray(np.asarray(tables, dtype=float).reshape(-1, 4).T)
        return cls(cells, np.asarray(analysis, dtype=np.intp), analysis_count)

    @classmethod
    def separate(cls, tables: np.ndarray) -> "Strata":
        """Each table as an analysis of its own."""
        return cls.pooled(tables, np.arange(len(tables)), len(tables))

    @property
    def size(self) -> np.ndarray:
        """Customers per stratum, but at least 1: an empty stratum then adds 0 to every sum."""
        return np.maximum(self.cells.sum(axis=0), 1)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Sum a value per stratum into a value per analysis."""
        return np.bincount(self.analysis, values, self.analysis_count).astype(float, copy=False)

    def collapsed(self) -> "Strata":
        """The crude table of each analysis."""
        return Strata.separate(np.column_stack([self.total(cell) for cell in self.cells]))

    def where(self, keep: np.ndarray) -> "Strata":
        return Strata(self.cells[:, keep], self.analysis[keep], self.analysis_count)

    def informative(self) -> "Strata":
        """The strata with browsers and others, buyers and others. The rest say nothing about an odds ratio."""
        a, b, c, d = self.cells
        return self.where(a * d + b * c > 0)


def divide(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """NaN where the denominator is 0. NaN means "cannot be estimated" here, and becomes null in the tables."""
    return np.divide(numerator, denominator, out=np.full(np.shape(numerator), np.nan), where=denominator != 0)
