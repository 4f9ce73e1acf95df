"""The proof that a fit is finished: a duality gap. docs/solver.md derives it."""

from math import inf, sqrt

import numpy as np

from ...inputs.arrays import Floats
from .objective import Objective, Point
from .rows import Matrix, Rows, entrywise, weighted_sums

# A float64 sum that cancels to this share of its terms counts as 0: a change in the data's
# 13th digit would make it so.
_CANCELLED = 1e-13
# The relative error of one float32 operation. A chain of m additions has sqrt(m) times that.
_FLOAT32_STEP = 2.0**-24
# The same for a score, or for NumPy's sum of one class's errors: both add in short chains.
_FLOAT32_SUM = 16 * _FLOAT32_STEP


def proved_gap(objective: Objective, point: Point, Q: Floats, shift: Floats) -> float:
    """Bound (objective - optimum) / optimum at ``point``, or return infinity.

    Any ``Q`` whose columns are distributions gives a true bound, however it was found.
    ``shift`` is what was taken from the columns, and will be folded into the intercepts.
    """

    def divergence(chunk: slice, _: Matrix) -> Floats:
        # Chi-squared is never below KL, and has no terms that cancel.
        change = Q[:, chunk] - point.P[:, chunk]
        return (change * change / point.P[:, chunk]).sum(axis=0) @ objective.shares[chunk]

    G = np.abs(objective.gradient_under(Q, point.W))
    allow = _allow_for_float32 if objective.dtype == np.float32 else _allow_for_float64
    G, gap = allow(objective, point, Q, G)
    is_distribution = Q.min() >= 0 and abs(Q.sum(axis=0) - 1).max() < _FLOAT32_SUM * len(Q)
    if not is_distribution or G[0].any() or (objective.l2 == 0 and G.any()):
        return inf
    gap += float(objective.rows.sum(divergence))
    if objective.l2:
        gap += float(np.vdot(G, G)) / (2 * objective.l2)
    gap = (sqrt(gap) + _score_error(objective, point.W, shift) * sqrt(2 * point.loss)) ** 2
    return gap / (point.loss - gap) if gap < point.loss else inf


def float32_allowance(rows: Rows) -> Floats:
    """Bound the rounding in each column's product with errors of length 1, by Cauchy-Schwarz."""
    return _FLOAT32_STEP * np.sqrt((rows.survey.chain + 16) * rows.survey.squares)


def _allow_for_float64(
    objective: Objective, point: Point, Q: Floats, G: Floats
) -> tuple[Floats, float]:
    """Forgive the part of ``G`` that may be rounding. Also return what rounding adds to the gap."""

    def sizes(chunk: slice, block: Matrix) -> Floats:
        errors = np.abs(objective.errors(Q, chunk))
        return np.vstack([errors.sum(axis=1), weighted_sums(entrywise(np.abs, block), errors)])

    terms = objective.rows.sum(sizes)
    in_scores = 4 * np.finfo(np.float64).eps * np.vdot(terms, np.abs(point.W))
    return np.maximum(G - _CANCELLED * terms, 0), float(in_scores + _CANCELLED * point.loss)


def _allow_for_float32(
    objective: Objective, point: Point, Q: Floats, G: Floats
) -> tuple[Floats, float]:
    """float32 is too coarse to forgive the slopes anything: its error is added instead."""

    def squares(chunk: slice, _: Matrix) -> Floats:
        errors = objective.errors(Q, chunk)
        return np.vecdot(errors, errors)

    rows = objective.rows
    lengths = np.sqrt(rows.sum(squares))
    intercepts = np.maximum(G[0] - _FLOAT32_SUM * sqrt(rows.n) * lengths, 0)
    slopes = G[1:] + np.outer(float32_allowance(rows).astype(G.dtype), lengths)
    return np.vstack([intercepts, slopes]), _FLOAT32_SUM * point.loss


def _score_error(objective: Objective, W: Floats, shift: Floats) -> float:
    """Bound the error in a score, from float32 and from folding in the shift."""
    error = np.finfo(np.float64).eps * np.abs(shift, dtype=float)
    if objective.dtype == np.float32:
        error += _FLOAT32_SUM * objective.rows.reach
    return float((error.astype(W.dtype) @ np.abs(W[1:])).max())
