"""The exact conditional test of no association in any stratum (Birch, 1964), for analyses with few browsers who bought.

Given its margins, a stratum's browsers who bought are hypergeometric. The test needs the distribution of their sum,
which is the product of the strata's Fourier transforms.
"""

import numpy as np

from endcap.browse_effect.strata import Strata

MOST_EXPECTED = 10  # from here on the chi-squared approximation holds
SUPPORT = 64  # a sum that is expected under 10 reaches this with a chance under 1e-28
RESOLUTION = 1e-14  # of the transform
BLOCK_STRATA = 20_000


def exact_p_values(strata: Strata) -> np.ndarray:
    """Two-sided: the chance of a sum no likelier than the one seen. NaN where the approximation will do."""
    strata = strata.informative()
    a, b, c, d = strata.cells
    seen = strata.total(np.minimum(a, d)).astype(int)  # above the least that the margins allow
    expected = strata.total((a + b) * (a + c) / strata.size - np.maximum(a - d, 0))
    is_exact = (expected > 0) & (expected < MOST_EXPECTED) & (seen < SUPPORT)
    strata, rows = strata.where(is_exact[strata.analysis]), np.cumsum(is_exact) - 1

    transforms = np.ones((is_exact.sum(), SUPPORT // 2 + 1), complex)
    for start in range(0, len(strata.analysis), BLOCK_STRATA):
        block = slice(start, start + BLOCK_STRATA)
        np.multiply.at(transforms, rows[strata.analysis[block]], np.fft.rfft(_chances(strata.cells[:, block])))
    chances = np.maximum(np.fft.irfft(transforms), 0)
    bound = np.take_along_axis(chances, seen[is_exact, None], axis=1) * (1 + 1e-7) + RESOLUTION
    p_values = np.full(strata.analysis_count, np.nan)
    p_values[is_exact] = np.clip((chances * (chances <= bound)).sum(axis=1).round(14), RESOLUTION, 1)
    return p_values


def _chances(cells: np.ndarray) -> np.ndarray:
    """Each stratum's distribution, from its least count up, by the ratio of one chance to the next."""
    a, b, c, d = (cells + np.minimum(cells[0], cells[3]) * np.array([[-1], [1], [1], [-1]]))[:, :, None]
    step = np.arange(SUPPORT - 1)
    ratios = np.maximum(b - step, 0) * np.maximum(c - step, 0) / ((a + step + 1) * (d + step + 1))
    chances = np.hstack([np.ones((len(ratios), 1)), ratios.cumprod(axis=1)])
    return chances / chances.sum(axis=1, keepdims=True)
