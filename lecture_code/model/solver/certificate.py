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
from .dual import dual_point
from .hessian import Hessian
from .objective import Objective, Point
from .products import Matrix, aug_times, aug_transposed_times, entrywise
from .rounding import product_error, score_error, sum_error

# The Cholesky solver raises a diagonal entry that is a little under this, and so overstates it.
_LEAST_CURVATURE = 1e-150


def proved_gap(objective: Objective, point: Point) -> float:
    """Return an upper bound on (f(W) - optimum) / optimum at ``point``, or infinity."""
    Q, V = dual_point(objective.restricted(), point.P, point.W[objective.basis.entries])
    gap = duality_gap(objective, point, Q, V)
    if not gap < point.loss:
        gap = gradient_gap(objective, point)
    return float(gap / (point.loss - gap)) if gap < point.loss else inf


def duality_gap(objective: Objective, point: Point, Q: Floats, V: Floats) -> float:
    """Bound f(W) - optimum by the formula above. The bound is true however Q and V were found.

    They are meant to cancel the gradient of the intercepts and the Newton columns.
    """
    rows = objective.rows
    w = objective.sample_weight
    # The bound is for the Q* that cancels that gradient exactly. It lies within rho of Q.
    rho = _distance_to_feasible(objective.restricted(), Q, V)

    def per_chunk(chunk: slice, _: Matrix) -> tuple[Any, ...]:
        q = Q[:, chunk]
        p = point.P[:, chunk]
        chi_squared = np.sum((q - p) ** 2 / p, axis=0) @ w[chunk]
        unnormalised = abs(q.sum(axis=0) - 1).max()
        return chi_squared, norm(objective.residuals(Q, chunk)), np.max(q / p), unnormalised

    chi_squared, residual_norms, ratios, unnormalised = np.transpose(rows.map(per_chunk))
    # The first term. Chi-squared is never below KL, and its root obeys the triangle inequality.
    chi = sqrt(chi_squared.sum()) + rho * sqrt(ratios.max()) + score_error(objective, point)

    # The second term is half the square of this. On the cancelled columns, all that is left
    # of G is the penalty's gradient for the move from W to V.
    move = V - point.W[objective.basis.entries]
    length = sqrt(abs(np.vdot(move, objective.penalty_hessian @ move))) + rho
    others = np.delete(np.arange(rows.d), objective.basis.columns)
    if len(others):
        G = norm(objective.gradient_under(Q, point.W)[others + 1])
        G += norm(product_error(rows)[others]) * norm(residual_norms)
        # From Q to Q*, by Cauchy-Schwarz: softmax's curvature is at most 1/2.
        G += rho * sqrt(rows.stats.sum_squares[others].sum() * w.max() / 2)
        length += G / sqrt(objective.l2) if objective.l2 else inf

    # If a row of Q sums to 1 + e, the proof is exact for that row's weight times 1 + e, which
    # changes the objective by at most a share e. Rounding in P and the residuals acts alike.
    return chi**2 + length**2 / 2 + (sum_error(Q.dtype, len(Q)) + unnormalised.max()) * point.loss


def gradient_gap(objective: Objective, point: Point) -> float:
    """Bound f(W) - optimum with no Hessian, for when that is too near to singular.

    By convexity it is at most |G|^2 / (2 l2) + |g|_1 * spread, where G is the slopes' gradient
    and g the intercepts'. No two intercepts can be further apart than that spread, here or at
    the optimum, or the loss would be over f(W). It needs T to be the identity.
    """
    rows = objective.rows
    f = point.loss
    l2 = objective.l2
    T = objective.basis.T
    if not l2 or np.count_nonzero(T) > len(T):
        return inf
    largest_row = norm(rows.stats.max_abs)
    # The residuals' sizes add up to less than 2 f.
    rounding = 2 * f * sum_error(objective.dtype, rows.n)
    G = norm(point.gradient[1:]) + rounding * largest_row
    g = norm(point.gradient[0], 1) + rounding
    spread = 2 * largest_row * sqrt(f / l2) + f / objective.sample_weight.min()
    return G**2 / (2 * l2) + g * spread + score_error(objective, point) ** 2 + rounding


def _distance_to_feasible(restricted: Objective, Q: Floats, V: Floats) -> float:
    """Bound the Newton step from (Q, V) that would make this gradient exactly 0.

    The true gradient is the computed one, g, plus an error of at most r in each entry. Return
    the step's length in the Hessian's norm: at most sqrt(g . H^-1 g) + sqrt(r . |H^-1| r).
    H has rounding errors too, so its inverse is taken to be twice as large throughout.
    Return infinity if the step could make a probability negative, or if H could be singular.
    """
    rows = restricted.rows
    epsilon = sum_error(float, rows.n)

    def gradient_and_terms(chunk: slice, X: Matrix) -> Floats:
        E = restricted.residuals(Q, chunk).astype(float)
        E.ravel()[restricted.label_index(chunk)] -= E.sum(axis=0)  # to sum to 0 in float64 too
        terms = aug_transposed_times(entrywise(abs, X), abs(E))
        return np.array([aug_transposed_times(X, E), terms])

    gradient, terms = rows.sum(gradient_and_terms)
    H = Hessian(restricted, Q)
    g = (gradient + restricted.penalty_gradient(V))[H.is_unknown]
    r = epsilon * (terms + abs(restricted.penalty_hessian) @ abs(V))[H.is_unknown]
    inverse = H.solve(np.eye(len(g)))
    is_well_conditioned = epsilon * H.diagonal @ inverse.diagonal() < 1 / 10
    has_underflowed = r[H.diagonal < _LEAST_CURVATURE].any()
    largest_step = np.zeros(V.shape)
    largest_step[H.is_unknown] = 2 * abs(inverse) @ (abs(g) + r)

    def stays_positive(chunk: slice, X: Matrix) -> np.bool_:
        """The step multiplies Q, so it moves no 0, and no row that has a single class left."""
        moves = Q[:, chunk] > 0
        moves &= moves.sum(axis=0) > 1
        return np.all(aug_times(entrywise(abs, X), largest_step) < 0.5, where=moves)

    is_feasible = Q.min() >= 0 and all(rows.map(stays_positive))
    if has_underflowed or not (is_well_conditioned and is_feasible):
        return inf
    return sqrt(2) * (sqrt(abs(g @ inverse @ g)) + sqrt(r @ abs(inverse) @ r))
