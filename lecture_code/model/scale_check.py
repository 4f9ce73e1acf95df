"""Notice when a model is asked about data on another scale than it was trained on."""

import warnings

import numpy as np
from scipy import sparse

from ..inputs.arrays import Floats
from .solver.products import Matrix, entrywise
from .solver.rows import Rows

# Pixels in 0..255 are 255 times pixels in [0, 1]; honest new data is rarely 50 times the old.
_SUSPECT_SCALE = 50


def usual_peaks(rows: Rows) -> tuple[float, float]:
    """Return the least and greatest of the rows' peaks. The least is exact where it matters."""
    smallest, largest = _peaks(_few(rows.X)).min(), rows.stats.max_abs.max()
    if _all_near_the_top(smallest, largest):
        signed = rows.stats.min.min() < 0
        smallest = min(rows.map(lambda _, block: _peaks(block, signed).min()))
    return float(smallest), float(largest)


def warn_if_rescaled(X: Matrix, smallest: float, largest: float) -> None:
    peak = float(np.abs(X.data if sparse.issparse(X) else _few(X)).max(initial=0))
    too_small = _all_near_the_top(smallest, largest) and 0 < peak * _SUSPECT_SCALE < smallest
    if peak > _SUSPECT_SCALE * largest > 0 or too_small:
        warnings.warn(
            f"X has values up to {peak:.3g}, but the training data went up to "
            f"{largest:.3g}. Use the same scaling for both, such as pixels / 255.",
            UserWarning,
            stacklevel=4,
        )


def _all_near_the_top(smallest: float, largest: float) -> bool:
    """Small input is suspect only if every training row came near the top, as images do."""
    return smallest > largest / 2


def _few(X: Matrix) -> Matrix:
    return X[:: max(1, X.shape[0] // 64)]


def _peaks(block: Matrix, signed: bool = True) -> Floats:
    """Return the largest size of an entry in each row."""
    sizes = entrywise(np.abs, block) if signed else block
    if not sparse.issparse(block):
        return sizes.max(axis=1)
    filled = np.diff(block.indptr) > 0
    peaks = np.zeros(len(filled))
    peaks[filled] = np.maximum.reduceat(sizes.data, block.indptr[:-1][filled])
    return peaks
