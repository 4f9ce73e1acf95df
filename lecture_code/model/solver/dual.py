"""A dual point for the certificate: probabilities Q under which part of the gradient is 0."""

from functools import partial

import numpy as np

from ...inputs.arrays import Floats
from .hessian import Hessian
from .objective import Objective
from .products import Matrix, aug_times

# A probability that a step leaves under this share of itself is meant to be 0.
_VANISHED = 1e-6
_ROUNDS = 3


def dual_point(restricted: Objective, P: Floats, W: Floats) -> tuple[Floats, Floats]:
    """Return Q, (K, n), and weights V, (m, K), with ``restricted.gradient_under(Q, V)`` near 0.

    Newton's step changes the scores by s. To first order that gives the probabilities
    Q = P * (1 + s - P . s), and the gradient, which is linear in Q, is then 0. An entry that
    would fall below 0 is set to 0, and the step is taken again, as in an active-set method.
    """
    Q = P * (2 * restricted.smallest_probability < P)  # the rest were raised from nearly 0
    V = W - W.mean(axis=1, keepdims=True)

    def move(step: Floats, chunk: slice, X: Matrix) -> None:
        s = aug_times(X, step)
        factor = 1 + s - np.einsum("ki,ki->i", Q[:, chunk], s)
        Q[:, chunk] *= factor * (factor > _VANISHED)

    for _ in range(_ROUNDS if restricted.rows.d else 1):
        Q /= np.maximum(Q.sum(axis=0), _VANISHED)
        step = Hessian(restricted, Q).newton_step(restricted.gradient_under(Q, V))
        V = V + step
        restricted.rows.map(partial(move, step.astype(Q.dtype)))
    return Q, V
