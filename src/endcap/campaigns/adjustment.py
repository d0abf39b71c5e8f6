"""Takes out of each customer's outcome what their earlier buying foretold (CUPED: Deng and others, 2013).

The slopes are fitted within arms, so an arm's effect is not taken out with it.
"""

import numpy as np

from endcap.experiments import Mean

BUYERS_PER_COVARIATE = 10  # with fewer, a slope would be fitted to a few customers' luck


def means(values: np.ndarray, arm: np.ndarray, sizes: np.ndarray, spent_degrees: int = 0) -> list[Mean]:
    """By arm. `sizes` is a whole arm's, and the customers beyond its entries have the value 0."""
    mean = np.bincount(arm, values, len(sizes)) / sizes
    squares = (
        np.bincount(arm, (values - mean[arm]) ** 2, len(sizes))
        + (sizes - np.bincount(arm, minlength=len(sizes))) * mean**2
    )
    variance = squares / (sizes - 1 - spent_degrees * sizes / sizes.sum())
    return [Mean(*each) for each in zip(mean, variance / sizes, sizes, strict=True)]


def adjusted(values: np.ndarray, covariates: np.ndarray, arm: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, int]:
    """The values less the covariates' part, and how many were used. The earlier columns are the first to be used."""
    is_known = np.count_nonzero(covariates, axis=0) >= BUYERS_PER_COVARIATE
    rarer = min(np.count_nonzero(values), sizes.sum() // 3)
    x = covariates[:, np.flatnonzero(is_known)[: int(rarer // BUYERS_PER_COVARIATE)]]
    if not x.shape[1]:
        return values, 0
    both = np.column_stack([x, values])
    totals = np.array([np.bincount(arm, column, len(sizes)) for column in both.T])
    products = both.T @ both - (totals / sizes) @ totals.T
    scale = np.sqrt(np.abs(products.diagonal()[:-1])) + 1e-12
    slopes = np.linalg.lstsq(products[:-1, :-1] / np.outer(scale, scale), products[:-1, -1] / scale, rcond=1e-9)[0]
    return values - x @ (slopes / scale), x.shape[1]
