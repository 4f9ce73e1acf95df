"""A cheap approximation to the inverse Hessian, which leaves out how the classes are coupled.

Class k's own Hessian is sum_i c[k, i] Aug(x_i) Aug(x_i)^T + l2 I, with the curvature
c = w * P * (1 - P). We estimate that block on the largest columns, and keep only its diagonal on
the rest: block Jacobi (Saad, Iterative Methods for Sparse Linear Systems, chapter 10).
"""

from itertools import cycle
from typing import Any

import numpy as np

from ...inputs.arrays import Floats, Integers
from .gram import Solve, cholesky_solver, sampled_gram
from .objective import Objective, Point
from .products import aug_times, aug_transposed_times, entrywise

# The smallest columns stay out of the blocks while their mean squares add up to this many times
# l2. A typical p (1 - p) is 0.01, so together they have no more curvature than the penalty.
_SMALL_COLUMNS = 100
# Sparse rows get blocks on at most this many columns, and only for up to ten classes.
_MOST_SPARSE_COLUMNS = 256
_MOST_BLOCK_VALUES = 16_000_000
# All the blocks together may read the rows this many times, and once more for each iteration.
_BLOCK_PASSES = 6
# A block's sample has at least this many rows, three for each column, and one row in so many.
_FEWEST_ROWS = 1000
_SAMPLE_ONE_IN = 30
# An entry this many times its column's usual size is far out. Past the second, a few rows give
# the column most of its curvature, and a sample could miss them.
_FAR_OUT = 6
_HIGH_LEVERAGE = 25
# Damping keeps one weight's step from moving a far-out row's score by more than this.
_LARGEST_SCORE_STEP = 5


def preconditioner(objective: Objective, point: Point, iteration: int) -> Solve:
    """Return a function from a gradient, (d + 1, K), to an approximation of H^-1 gradient."""
    rows = objective.rows
    stats = rows.stats
    P = point.P
    K = len(P)
    curvature = (P * (1 - P) + objective.smallest_probability) * objective.sample_weight
    totals = curvature.sum(axis=1)
    columns, sample_size = _block_columns(objective, iteration)
    entries = np.append(0, columns + 1)
    mean_squares = stats.sum_squares / rows.n
    usual = np.sqrt(mean_squares + objective.l2 / totals.mean())
    relies_on_diagonal = rows.is_sparse or not len(columns)
    has_leverage = not relies_on_diagonal and (stats.max_abs > _HIGH_LEVERAGE * usual).any()

    def moments(function: Any) -> Floats:
        return rows.sum(lambda c, X: aug_transposed_times(entrywise(function, X), curvature[:, c]))

    # The diagonal. If the rows are alike, each column's mean square gives it without a pass.
    diagonal = np.outer(np.append(1, mean_squares), totals).astype(P.dtype)
    if relies_on_diagonal or has_leverage:
        diagonal = moments(np.square)
    # Centring the columns outside the blocks removes their coupling with the intercepts.
    means = moments(np.asarray) / totals if relies_on_diagonal else 0 * diagonal
    means[entries] = 0
    # Levenberg and Marquardt's damping. It falls to the penalty as the gradient vanishes.
    far_out = np.maximum(stats.max_abs - _FAR_OUT * usual, 0) / _LARGEST_SCORE_STEP
    ridge = 0 * diagonal
    ridge[1:] = objective.l2 + far_out[:, None] * abs(point.gradient[1:])
    diagonal = abs(diagonal - totals * means**2) + ridge + objective.smallest_probability

    # Leverage-score sampling (Drineas, Mahoney and Muthukrishnan, 2006), from the diagonal.
    importance = curvature
    if has_leverage:
        scale = totals / diagonal
        importance = curvature * np.hstack(rows.map(lambda _, X: aug_times(X * X, scale)))

    def factor(k: int) -> Solve:
        block = sampled_gram(rows, columns, curvature[k], importance[k], sample_size)
        return cholesky_solver(block + np.diag(ridge[entries, k]))

    # While the slopes are 0, the classes' blocks differ only in size, so the median one serves.
    classes = range(K) if point.W[1:].any() else [totals.argsort()[K // 2]]
    blocks = rows.thread_map(factor, classes) if len(columns) else []

    def solve(gradient: Floats) -> Floats:
        step = (gradient - means * gradient[0]) / diagonal
        for k, solve_block in zip(range(K), cycle(blocks)):
            step[entries, k] = solve_block(gradient[entries, k])
        step[0] -= np.einsum("jk,jk->k", means, step)
        step -= step.mean(axis=1, keepdims=True)  # at the optimum, each row of W sums to 0
        return step

    return solve


def _block_columns(objective: Objective, iteration: int) -> tuple[Integers, int]:
    """Choose the blocks' columns, in rising order, and how many rows to estimate them from."""
    rows = objective.rows
    K = rows.n_classes
    squares = rows.stats.sum_squares
    by_size = squares.argsort()
    large = by_size[squares[by_size].cumsum() > _SMALL_COLUMNS * objective.l2 * rows.n]
    if rows.is_sparse:
        large = large[-_MOST_SPARSE_COLUMNS:] if K <= 10 else large[:0]
    m = len(large)
    sample_size = min(rows.n, max(_FEWEST_ROWS, 3 * m, rows.n // _SAMPLE_ONE_IN))
    is_affordable = (
        K * m * m < _MOST_BLOCK_VALUES and K * sample_size < (_BLOCK_PASSES + iteration) * rows.n
    )
    return np.setdiff1d(large[: m * is_affordable], objective.basis.columns), sample_size
