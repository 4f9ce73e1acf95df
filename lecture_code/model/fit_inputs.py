"""The checks on what ``SoftmaxRegression.fit`` is given, beyond scikit-learn's own."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_array, compute_class_weight

from ..inputs.arrays import Floats, Integers
from .solver.rows import Rows

# Sums of squares of larger values could overflow.
LARGEST_VALUE = 1e100

ClassWeight = Mapping[Any, float] | str | None


def check_values(rows: Rows) -> None:
    if np.isnan(rows.stats.max_abs).any():
        raise ValueError(
            "Input X contains NaN. Fill or drop missing values, as SimpleImputer does."
        )
    if rows.stats.max_abs.max() > LARGEST_VALUE:
        raise ValueError(f"Input X contains infinity or a value past {LARGEST_VALUE}.")


def row_weights(sample_weight: ArrayLike | None, n: int) -> Floats:
    if sample_weight is None:
        return np.ones(n)
    if np.ndim(weights := np.asarray(sample_weight)) == 0:
        weights = np.full(n, sample_weight)
    weights = check_array(weights, ensure_2d=False, dtype=float, input_name="sample_weight")
    if weights.shape != (n,):
        raise ValueError(f"sample_weight has shape {weights.shape}, expected ({n},)")
    if weights.min() < 0:
        raise ValueError("sample_weight must not be negative")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row")
    return weights / weights.max()


def class_factors(
    class_weight: ClassWeight, classes: NDArray[Any], y: Integers, totals: Floats
) -> Floats:
    """Return what to multiply each class's weights by. ``totals`` are their sums so far."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str) and class_weight == "balanced":
        return np.divide(1, totals, out=np.zeros(len(classes)), where=totals > 0)
    if not isinstance(class_weight, Mapping):
        raise ValueError(f'class_weight must be None, "balanced" or a dict, not {class_weight!r}')
    factors = compute_class_weight(dict(class_weight), classes=classes, y=classes[y])
    if not (np.isfinite(factors) & (factors >= 0)).all():
        raise ValueError(f"class_weight must be finite and not negative, got {class_weight}")
    return np.asarray(factors)
