"""Bounds on the rounding errors in a pass, for the certificate.

They rest on one assumption: rounding errors add up like independent ones. Then a sum of m terms
is off by at most about sqrt(m) roundings of the total of the terms' sizes (Higham and Mary,
A New Approach to Probabilistic Rounding Error Analysis, 2019).
"""

from math import sqrt
from typing import Any

import numpy as np

from ...inputs.arrays import Floats
from .objective import Objective, Point
from .products import Matrix, aug_times, entrywise
from .rows import Rows

# Allows for the roundings in the terms themselves, as if the sum were this much longer.
_EXTRA_TERMS = 16


def sum_error(dtype: Any, length: Any) -> Any:
    """Bound the error in a sum of this length, as a share of the total of its terms' sizes."""
    return float(np.finfo(dtype).eps) / 2 * np.sqrt(length + _EXTRA_TERMS)


def product_error(rows: Rows) -> Floats:
    """Bound the error in each entry of X^T e, (d,), for any e of length 1 (Cauchy-Schwarz)."""
    return sum_error(rows.X.dtype, rows.stats.sum_length) * np.sqrt(rows.stats.sum_squares)


def score_error(objective: Objective, point: Point) -> float:
    """Bound the effect of errors in the scores, and in turning W back into the user's weights.

    Let e[k, i] bound the error in class k's lead over row i's true class. The result bounds
    sqrt(sum_i w_i sum_k min(P[k, i] exp(e), exp(1)) e^2), over the wrong classes k.
    """
    rows = objective.rows
    sizes = np.abs(point.W)
    undone = sum_error(float, rows.d) * objective.basis.subtracted @ sizes
    epsilon = sum_error(objective.dtype, rows.d)
    if objective.dtype == np.float32 and not rows.is_sparse:
        # To spare a pass, give every row the largest e. The wrong classes' P total under the loss.
        largest = epsilon * np.append(1, rows.stats.max_abs) @ sizes + undone
        return 4 * largest.max() * sqrt(point.loss)

    def total(chunk: slice, X: Matrix) -> float:
        """Entry by entry, since a huge row has a huge e, which a huge lead makes harmless."""
        labels = objective.label_index(chunk)
        e = epsilon * aug_times(entrywise(np.abs, X), sizes) + undone[:, None]
        e += e.ravel()[labels]
        e.ravel()[labels] = 0
        scores = aug_times(X, point.W)
        log_P = scores - scores.max(axis=0)  # or less
        return (
            np.sum(np.exp(np.minimum(log_P + e, 1)) * e**2, axis=0) @ objective.sample_weight[chunk]
        )

    return sqrt(rows.sum(total))
