"""Weighted measures of a ranking and of a yes-or-no decision."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from endcap.propensity.examples import Flags, Floats


class Ranking:
    """Scores reduced to the levels that matter, so that reweighting the visitors needs no new sort.

    A level is one buyer's score, or everything between two of them.
    """

    def __init__(self, score: Floats, bought: Flags, weight: Floats, visitor: NDArray[np.int64]) -> None:
        steps = np.unique(-score[bought])
        level = np.searchsorted(steps, -score, "left") + np.searchsorted(steps, -score, "right")
        shape = (2 * len(steps) + 1, visitor.max() + 1)
        self.buyers, self.others = (
            sparse.csc_array((weight[rows], (level[rows], visitor[rows])), shape) for rows in (bought, ~bought)
        )

    def measure(self, draws: Floats) -> tuple[Floats, Floats]:
        """Average precision and ROC AUC for each column of `draws`, which holds how much each visitor counts."""
        buyers, others = self.buyers @ draws, self.others @ draws
        buyers_so_far, others_so_far = buyers.cumsum(axis=0), others.cumsum(axis=0)
        precision = buyers_so_far / np.maximum(buyers_so_far + others_so_far, 1e-300)
        average_precision = (buyers * precision).sum(axis=0) / buyers_so_far[-1]
        roc_auc = (others * (buyers_so_far - buyers / 2)).sum(axis=0) / (buyers_so_far[-1] * others_so_far[-1])
        return average_precision.round(12), roc_auc.round(12)


def ranking_measures(score: Floats, bought: Flags, weight: Floats) -> dict[str, float]:
    average_precision, roc_auc = Ranking(score, bought, weight, np.zeros(len(score), int)).measure(np.ones((1, 1)))
    return {"average_precision": average_precision[0], "roc_auc": roc_auc[0]}


def decision_measures(chosen: Flags, bought: Flags, weight: Floats) -> dict[str, float]:
    """The confusion matrix, precision, recall, F and Matthews' correlation; 0 where undefined, as in WEKA."""
    tn, fn, fp, tp = np.bincount(2 * chosen + bought, weight, minlength=4)

    def ratio(top: float, bottom: float) -> float:
        return top / bottom if bottom else 0.0

    return {
        "true_positives": tp,
        "false_positives": fp,
        "false_negatives": fn,
        "true_negatives": tn,
        "precision": ratio(tp, tp + fp),
        "recall": ratio(tp, tp + fn),
        "f_measure": ratio(2 * tp, 2 * tp + fp + fn),
        "mcc": ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
    }
