"""Preconditioned L-BFGS (Nocedal and Wright, Numerical Optimization, section 7.2)."""

from collections import deque

import numpy as np
from scipy.linalg import get_blas_funcs

from ...inputs.arrays import Floats
from .line_search import line_search
from .objective import Objective, Point
from .preconditioner import preconditioner

_MOST_PAIRS = 20
# This many pairs outlive a preconditioner, since they set the scale of the next step.
_PAIRS_KEPT = 4
# The usual constant in Wolfe's curvature condition.
_FLATNESS = 0.9


class Lbfgs:
    """Moves every weight but those of the Newton columns."""

    def __init__(self, objective: Objective) -> None:
        rows = objective.rows
        self._objective = objective
        self._held = objective.basis.entries[1:]
        # A pair has K * d numbers. With sparse data, a few of them cost as much as a pass.
        memory = min(_MOST_PAIRS, 2 + rows.X.size // (10 * rows.d))
        #: Past steps s, the changes y in the gradient along them, and the products s . y.
        self._pairs: deque[tuple[Floats, Floats, float]] = deque(maxlen=memory)

    def precondition(self, point: Point, iteration: int = 0) -> None:
        """Approximate the Hessian afresh, at this point. Call it before the first step."""
        self._solve = preconditioner(self._objective, point, iteration)
        while len(self._pairs) > _PAIRS_KEPT:
            self._pairs.popleft()

    def step(self, point: Point) -> Point:
        """Return the next point, or ``point`` if no lower one is found."""
        new = line_search(self._objective, point, self._direction(point.gradient), _FLATNESS)
        s = new.W - point.W
        y = new.gradient - point.gradient
        y[self._held] = 0
        if (product := float(np.vdot(s, y))) > 0:
            self._pairs.append((s, y, product))
        return new

    def _direction(self, gradient: Floats) -> Floats:
        """Return -H^-1 gradient, by the two-loop recursion (algorithm 7.4).

        H^-1 starts as the preconditioner, scaled to fit the latest pair (equation 7.20).
        """
        axpy = get_blas_funcs("axpy", dtype=gradient.dtype)  # adds a * x to its second argument
        q = -gradient
        q[self._held] = 0
        alphas = []
        for s, y, product in reversed(self._pairs):
            alphas.append(np.vdot(s, q) / product)
            axpy(y.ravel(), q.ravel(), a=-alphas[-1])
        r = self._solve(q)
        if self._pairs:
            _, y, product = self._pairs[-1]
            r *= product / np.vdot(y, self._solve(y))
        for s, y, product in self._pairs:
            axpy(s.ravel(), r.ravel(), a=alphas.pop() - np.vdot(y, r) / product)
        r[self._held] = 0
        return r
