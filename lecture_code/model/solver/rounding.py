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

    Let e[k, i] bound the error in class k's score less the true class's, in row i. That changes
    KL by a cross term and by at most P[k, i] e^2 exp(e), and never by more than exp(1) e^2.
    The result bounds the root of the sum of that, with the sample weights, over wrong classes.
    """
    rows = objective.rows
    sizes = abs(point.W)
    # Each class's error from adding back, in float64, what was subtracted from the columns.
    from_basis = sum_error(float, rows.d) * objective.basis.subtracted @ sizes
    epsilon = sum_error(objective.dtype, rows.d)
    if objective.dtype == np.float32 and not rows.is_sparse:
        # To spare a pass, take e as twice the largest error in any score, and exp(e) as 4: a
        # larger e leaves no proof anyway. The wrong classes' P add up to less than the loss.
        largest = epsilon * np.append(1, rows.stats.max_abs) @ sizes + from_basis
        return 4 * largest.max() * sqrt(point.loss)

    def total(chunk: slice, X: Matrix) -> float:
        """Entry by entry, since a huge row has a huge e, which a tiny P can make harmless."""
        labels = objective.label_index(chunk)
        e = epsilon * aug_times(entrywise(abs, X), sizes) + from_basis[:, None]
        e += e.ravel()[labels]
        e.ravel()[labels] = 0
        scores = aug_times(X, point.W)
        above_log_P = scores - scores.max(axis=0)
        terms = np.exp(np.minimum(above_log_P + e, 1)) * e**2
        return terms.sum(axis=0) @ objective.sample_weight[chunk]

    return sqrt(rows.sum(total))
