"""The fast path behind ``SoftmaxRegression.fit``. docs/solver.md explains the method."""

from collections.abc import Callable, Iterator
from math import log
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Integers
from .certificate import float32_allowance
from .descent import Descent
from .finish import Stop, finish
from .objective import Objective
from .rows import Rows
from .starts import warm_start

__all__ = ["Solution", "Stop", "solve"]

# Below this many multiplications in a pass, Python's overhead hides float32's speed.
_SMALLEST_FLOAT32_JOB = 200_000
# Values and penalties within this factor of 1 have squares that float32 can hold.
_FLOAT32_RANGE = 1e15
# float32 knows the loss itself only to about a millionth.
_TIGHTEST_FLOAT32_TOL = 3e-6
# glibc learns nothing from a block of 32 MB or more.
_LARGEST_KEPT_BLOCK = 31 << 20


class Solution(NamedTuple):
    W: Floats
    loss_curve: list[float]
    gap: float
    stop: Stop


def solve(
    rows: Rows,
    y: Integers,
    shares: Floats,
    l2: float,
    tol: float,
    max_iter: int,
    report: Callable[[int, float], None],
) -> Solution:
    """Minimise the objective. ``y`` holds column numbers, and ``shares`` sum to 1."""
    # Freeing one large block teaches glibc to keep our temporaries' pages, not to fault
    # them in again at every step. That is a third of the time of a sparse fit.
    np.empty(min(32 * rows.n_classes * (rows.n + rows.d), _LARGEST_KEPT_BLOCK), np.uint8)
    curve, shift, descent = [log(rows.n_classes)], _exact_shift(rows), None

    def record(loss: float) -> bool:
        if len(curve) <= max_iter:
            curve.append(loss)
            report(len(curve) - 1, loss)
        return len(curve) <= max_iter

    for objective in _precisions(rows, shift, y, shares, l2, tol):
        if descent:
            descent = Descent(objective, objective.at(descent.point.W), descent.passes)
        else:
            descent = warm_start(objective, tol, record)
        gap, stop = finish(descent, shift, tol, record)
        if stop is not Stop.ROUNDING:
            break
    assert descent
    W = descent.point.W.T.astype(np.float64, order="C")
    W[:, 0] -= W[:, 1:] @ shift
    return Solution(W, curve, gap, stop)


def _exact_shift(rows: Rows) -> Floats:
    """Centre the columns that are far from 0. Within a factor of 2, subtraction is exact."""
    low, high = rows.survey.low, rows.survey.high
    far = (2 * low >= high) & (low > 0) | (2 * high <= low) & (high < 0)
    return np.where(far, (low + high) / 2, 0).astype(np.result_type(rows.X.dtype, np.float32))


def _precisions(
    rows: Rows, shift: Floats, y: Integers, shares: Floats, l2: float, tol: float
) -> Iterator[Objective]:
    """Give the objective in float32, if a proof could be had there, and then in float64."""
    in_range = rows.reach.max() < _FLOAT32_RANGE and 1 / _FLOAT32_RANGE < l2 < _FLOAT32_RANGE
    if (
        in_range
        and tol >= _TIGHTEST_FLOAT32_TOL
        and rows.X.size * rows.n_classes >= _SMALLEST_FLOAT32_JOB
    ):
        single = rows.shifted(shift, np.float32)
        # The mean squared error in the probabilities is under the loss, so the loss cancels.
        if np.sum(float32_allowance(single) ** 2) / rows.n < 2 * l2 * tol:
            yield Objective(single, y, shares, l2)
        del single
    yield Objective(rows.shifted(shift, np.float64), y, shares, l2)
