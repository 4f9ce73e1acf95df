"""The proof that a fit is finished: a duality gap, with its rounding errors bounded.

Take any probabilities Q under which the intercepts' gradient is 0. If G is the slopes' gradient
under Q, then by Fenchel duality (Boyd and Vandenberghe, Convex Optimization, chapter 5)

    f(W) - optimum  <=  sum_i w_i KL(Q_i, P_i)  +  |G|^2 / (2 l2).

A computed Q never makes a gradient exactly 0, so we bound its distance from one that does.
docs/solver.md has the derivation.
"""

from math import inf, sqrt
from typing import Any

import numpy as np
from numpy.linalg import norm

from ...inputs.arrays import Floats
from .hessian import Hessian
from .objective import Objective, Point
from .products import Matrix, aug_times, aug_transposed_times, entrywise
from .rounding import product_error, score_error, sum_error


def proved_gap(
    objective: Objective, restricted: Objective, point: Point, Q: Floats, V: Floats
) -> float:
    """Return an upper bound on (f(W) - optimum) / optimum at ``point``, or infinity.

    Q and V are meant to cancel the gradient of ``restricted``: see ``dual_point``. The bound is
    true however they were found.
    """
    rows = objective.rows
    w = objective.sample_weight
    rho = _distance_to_feasible(restricted, Q, V)

    def per_chunk(chunk: slice, _: Matrix) -> tuple[Any, ...]:
        change = Q[:, chunk] - point.P[:, chunk]
        relative = change / point.P[:, chunk]
        chi_squared = np.einsum("ki,ki->i", change, relative) @ w[chunk]
        unnormalised = np.abs(Q[:, chunk].sum(axis=0) - 1).max()
        return chi_squared, norm(objective.errors(Q, chunk)), relative.max(), unnormalised

    chi_squared, error_norms, relative, unnormalised = np.transpose(rows.map(per_chunk))
    # The first term. Chi-squared is never below KL, and its root obeys the triangle inequality.
    root = sqrt(chi_squared.sum()) + rho * sqrt(1 + relative.max())
    gap = (root + score_error(objective, point)) ** 2

    # The second term: |G| on the columns that Q does not cancel, with its two sources of error.
    cancelled = objective.basis.entries[: len(V)]
    others = np.delete(np.arange(rows.d), cancelled[1:] - 1)
    G = norm(objective.gradient_under(Q, point.W)[others + 1])
    G += norm(product_error(rows)[others]) * norm(error_norms)
    G += rho * sqrt(rows.stats.sum_squares[others].sum() * w.max() / 2)
    # On the cancelled columns, G is the penalty's gradient for the move from W to V.
    move = V - point.W[cancelled]
    root = sqrt(abs(np.vdot(move, restricted.penalty_hessian @ move))) + rho
    if G:
        root += G / sqrt(objective.l2) if objective.l2 else inf
    gap += root**2 / 2

    # Rounding in P, Q and the errors acts as a small relative change in the sample weights.
    gap += (sum_error(Q.dtype, len(Q)) + unnormalised.max()) * point.loss
    return float(gap / (point.loss - gap)) if gap < point.loss else inf


def _distance_to_feasible(restricted: Objective, Q: Floats, V: Floats) -> float:
    """Bound the Newton step from (Q, V) that would make this gradient exactly 0.

    The true gradient is the computed one, g, plus an error of at most r in each entry. Return
    the step's length in the Hessian's norm: at most sqrt(g . H^-1 g) + sqrt(r . |H^-1| r).
    Return infinity if the step could make a probability negative, or if H could be singular.
    """
    rows = restricted.rows
    epsilon = sum_error(float, rows.n)

    def gradient_and_terms(chunk: slice, X: Matrix) -> Floats:
        E = restricted.errors(Q, chunk).astype(float)
        E.ravel()[restricted.label_index(chunk)] -= E.sum(axis=0)  # to sum to 0 in float64 too
        terms = aug_transposed_times(entrywise(np.abs, X), np.abs(E))
        return np.array([aug_transposed_times(X, E), terms])

    gradient, terms = rows.sum(gradient_and_terms)
    H = Hessian(restricted, Q)
    g = (gradient + restricted.penalty_gradient(V))[H.is_unknown]
    r = epsilon * (terms + np.abs(restricted.penalty_hessian) @ np.abs(V))[H.is_unknown]
    inverse = H.solve(np.eye(len(g)))
    # Past this, H's own rounding could change its inverse by more than the factor 2 used below.
    is_well_conditioned = epsilon * H.matrix.diagonal() @ inverse.diagonal() < 1 / 10
    largest_step = np.zeros(V.shape)
    largest_step[H.is_unknown] = 2 * np.abs(inverse) @ (np.abs(g) + r)

    def stays_positive(chunk: slice, X: Matrix) -> bool:
        """The step multiplies Q, so it moves no 0, and no row that has a single class left."""
        moves = Q[:, chunk] > 0
        moves &= moves.sum(axis=0) > 1
        return bool(np.all(aug_times(entrywise(np.abs, X), largest_step) < 0.5, where=moves))

    if not (is_well_conditioned and Q.min() >= 0 and all(rows.map(stays_positive))):
        return inf
    return sqrt(2) * (sqrt(abs(g @ inverse @ g)) + sqrt(r @ np.abs(inverse) @ r))
