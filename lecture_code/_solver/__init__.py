"""The fast path behind ``SoftmaxRegression.fit``. docs/solver.md explains the method."""

from collections.abc import Callable
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, Integers
from .._threads import parallel_map
from .coordinates import RowSpace, Standardised, column_range
from .lbfgs import Descent
from .objective import Objective, Point

_FEWEST_ROWS_TO_THIN = 10_000
_SMALLEST_FLOAT32_JOB = 200_000
_TIGHTEST_FLOAT32_TOL = 1e-6
_WEAK_RIDGE = 1e-5
_MOST_ROWS_FOR_CAUTION = 20_000
_SEPARABLE = "the classes are separable, so l2=0 has no optimum. Use l2 > 0"
_ROUNDING = "rounding errors stopped its progress. Raise tol or l2"


class Solution(NamedTuple):
    W: Floats
    loss_curve: list[float]
    failure: str | None
    largest_input: float


def solve(
    X: NDArray[Any],
    y: Integers,
    weights: Floats,
    l2: float,
    tol: float,
    max_iter: int,
    report: Callable[[int, float], None],
) -> Solution:
    """Minimise the objective. ``y`` holds column numbers, and ``weights`` sum to 1."""
    log_shares = np.log(np.bincount(y, weights))
    K = len(log_shares)
    curve = [log(K)]
    # Under this loss every row is classified rightly, so larger weights always do better.
    separated = weights.min() * log(2) if l2 == 0 else 0

    def follow(descent: Descent) -> tuple[Point, str | None]:
        while not descent.has_finished():
            if len(curve) > max_iter:
                return descent.point, f"it used all {max_iter} iterations. Raise max_iter or l2"
            descent.step()
            record(descent.point.loss)
            if descent.point.loss < separated:
                return descent.point, _SEPARABLE
        return descent.point, _ROUNDING if descent.stuck else None

    def record(loss: float) -> None:
        curve.append(loss)
        report(len(curve) - 1, loss)

    with parallel_map(X.size * K) as each:
        low, high = column_range(X, each)
        largest_input = float(max(-low.min(), high.max()))
        row_space = None
        if np.count_nonzero(high > low) > 1.5 * len(X):
            row_space = RowSpace(X, l2, each)
            X = row_space.rows
            low, high = column_range(X, each)
        data = Standardised(X, low, high, l2, each)
        V = np.zeros((K, len(data.ridge)))
        V[:, 0] = log_shares - log_shares.mean()
        single = len(X) * V.size >= _SMALLEST_FLOAT32_JOB and tol >= _TIGHTEST_FLOAT32_TOL
        objective = Objective.of(data, y, weights, np.float32 if single else np.float64, each)
        # Where the penalty barely holds a rare column, the loss has long, flat tails and the
        # gap is underestimated. One row's tail matters most in a small problem, so aim lower.
        barely_held = np.any(objective.ridge[objective.rare_columns] < _WEAK_RIDGE)
        cautious = l2 == 0 or (barely_held and len(X) <= _MOST_ROWS_FOR_CAUTION)
        aim = tol / 50 if cautious else tol
        point, credit = _first_point(objective, V)
        record(point.loss)
        point, failure = follow(Descent(objective, point, aim, credit))
        if single and failure == _ROUNDING:
            del objective  # so that the two copies of the data never coexist
            objective = Objective.of(data, y, weights, np.float64, each)
            point = objective.at(point.V)
            point, failure = follow(Descent(objective, point, aim, credit + len(curve), curve))
        if cautious and failure == _ROUNDING:
            # Rounding may put the lower aim out of reach; only tol itself must be met.
            point, failure = follow(Descent(objective, point, tol, credit + len(curve), curve))
        W = data.restore(point.V)
        return Solution(row_space.restore(W) if row_space else W, curve, failure, largest_input)


def _first_point(objective: Objective, V: Floats) -> tuple[Point, float]:
    """Take the first, rough steps on an eighth of the rows. Also return a credit of passes."""
    if len(objective.rows) >= max(_FEWEST_ROWS_TO_THIN, 1000 * objective.n_classes):
        thinned = objective.thinned(8)
        descent = Descent(thinned, thinned.at(V), tol=1e-2, credit=12)
        start = descent.point
        for _ in range(6):
            if descent.has_finished():
                break
            descent.step()
        point = objective.at(descent.point.V)
        if point.loss < start.loss:
            return point, 12
    return objective.at(V), 3
