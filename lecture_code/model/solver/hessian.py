"""The exact Hessian, for an objective with few enough columns."""

import numpy as np

from ...functions import aug
from ...inputs.arrays import Floats
from ...threads import row_chunks
from .gram import VALUES_IN_CACHE, cholesky_solver
from .objective import Objective
from .products import dense


class Hessian:
    """The Hessian of ``objective`` where the probabilities are ``P``, factored in float64.

    Softmax ignores a shift of all classes, so the whole Hessian is singular. In each column
    one class is held at 0, the one with the most curvature, and the result is then centred.
    """

    def __init__(self, objective: Objective, P: Floats) -> None:
        H = _hessian(objective, P)
        curvature = H.diagonal().reshape(-1, len(P))
        #: Which entries of W, (m, K), are the unknowns.
        self.is_unknown = np.arange(len(P)) != curvature.argmax(axis=1)[:, None]
        self.diagonal = curvature[self.is_unknown]
        flat = self.is_unknown.ravel()
        self.solve = cholesky_solver(H[np.ix_(flat, flat)])

    def newton_step(self, gradient: Floats) -> Floats:
        """Return -H^-1 gradient, of shape (m, K)."""
        step = np.zeros(gradient.shape)
        step[self.is_unknown] = -self.solve(gradient[self.is_unknown])
        return step - step.mean(axis=1, keepdims=True)


def _hessian(objective: Objective, P: Floats) -> Floats:
    """Return the (m K, m K) matrix, in the order of ``W.ravel()``.

    For classes k != l, the (m, m) block is -sum_i w_i P[k, i] P[l, i] Aug(x_i) Aug(x_i)^T,
    less a K-th of the penalty's Hessian, since steps are centred. Each block on the diagonal is
    minus the sum of the others in its row. That avoids 1 - p, which loses its digits near 1.
    """
    rows = objective.rows
    K = len(P)
    m = rows.d + 1
    H = -np.kron(objective.penalty_hessian, np.full((K, K), 1 / K))
    for part in row_chunks(rows.n, VALUES_IN_CACHE // len(H) + m):
        A = aug(dense(rows.X[part])).T * np.sqrt(objective.sample_weight[part], dtype=float)
        stacked = (A[:, None] * P[:, part]).reshape(len(H), -1)
        H -= stacked @ stacked.T
    blocks = H.reshape(m, K, m, K)
    classes = np.arange(K)
    blocks[:, classes, :, classes] = 0
    blocks[:, classes, :, classes] = -blocks.sum(axis=3).swapaxes(0, 1)
    return H
