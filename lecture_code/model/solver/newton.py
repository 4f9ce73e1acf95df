"""Newton's method on the intercepts and a few columns: as a step, and as the proof's Q."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_solve

from ...functions import aug
from ...inputs.arrays import Floats, Integers
from ...threads import row_chunks
from .gram import VALUES_PER_GATHER, Solve, cholesky, gram
from .objective import Objective, Point
from .rows import Matrix

# A pivot this small is mostly rounding: some columns are equal to 6 digits or more.
_LOST = 1e-12
# The square root resolves them, if it takes no more multiplications than this.
_MOST_FOR_ROOT = 1e9
# No direction counts as flatter than this, or rounding would send steps far along exact ties.
_TIED = 1e-10
# A solve leaves a residue where columns are nearly equal, and each round removes most of it.
_ROUNDS = 3
# Where only infinite weights are best, a step takes P to 0, give or take this share of it.
_EMPTIED = 1e-6


class Newton:
    """The exact inverse Hessian at ``point``, with all other columns held still."""

    def __init__(self, objective: Objective, point: Point, columns: Integers) -> None:
        self._head, self._point = objective.on(objective.rows.columns(columns)), point
        self._entries = np.concatenate([[0], columns + 1])
        self._solve = _inverse(self._head, point.P)

    def step(self) -> Floats:
        step = np.zeros_like(self._point.W)
        step[self._entries] = -self._solve(self._point.gradient[self._entries])
        return step

    def probabilities(self) -> Floats:
        """Move P as the step would, to first order. That cancels these columns' gradient."""
        head, P = self._head, self._point.P
        W, gradient, Q = self._point.W[self._entries], self._point.gradient[self._entries], P.copy()

        def tilt(step: Floats, chunk: slice, block: Matrix) -> None:
            moved = head.scores(block, step)
            moved -= np.einsum("ki,ki->i", P[:, chunk], moved)
            moved *= P[:, chunk]
            moved += Q[:, chunk]
            moved *= (moved > _EMPTIED * P[:, chunk]) & (Q[:, chunk] > 0)
            Q[:, chunk] = moved / np.maximum(moved.sum(axis=0), _EMPTIED)

        for again in range(_ROUNDS if head.rows.d else 1):
            step = -self._solve(head.gradient_under(Q, W) if again else gradient)
            head.rows.map(partial(tilt, step))
            W = W + step
        return Q


def _inverse(head: Objective, P: Floats) -> Solve:
    """Softmax ignores a shift of all classes, so one is held still: the best determined."""
    K, m = head.n_classes, head.rows.d + 1
    moving = np.arange(K) != (np.argmax((P * (1 - P)) @ head.shares) if K > 2 else 0)
    solve_moving, pivot = cholesky(_hessian(head, P, moving))
    if pivot < _LOST and head.l2 and head.rows.n * K * (K * m) ** 2 < _MOST_FOR_ROOT:
        solve_moving = partial(cho_solve, (_root_of_hessian(head, P, moving), False))

    def solve(gradient: Floats) -> Floats:
        step = np.zeros((K, m), P.dtype)
        step[moving] = solve_moving(gradient.T[moving].ravel()).reshape(-1, m)
        return (step - step.sum(axis=0) / K).T

    return solve


def _hessian(head: Objective, P: Floats, moving: NDArray[np.bool_]) -> Floats:
    """Two classes' block has weights -p_k p_l, and each row of blocks sums to 0.

    Built that way, nothing cancels when p is near 1. Steps are centred over the classes,
    which makes the penalty couple each pair too.
    """
    K, m = head.n_classes, head.rows.d + 1
    classes, slopes = np.arange(K), np.arange(1, m)
    if K == 2:
        hessian = gram(head.rows, slopes - 1, P[0] * P[1] * head.shares)
        hessian[slopes, slopes] += head.l2 / 2
        return hessian
    blocks = np.zeros((K, m, K, m), P.dtype)
    for part, A in _weighted_rows(head, K * m):
        stacked = (P[:, None, part] * A.T).reshape(K * m, -1)
        blocks -= (stacked @ stacked.T).reshape(blocks.shape)
    blocks[:, slopes, :, slopes] -= head.l2 / K
    blocks[classes, :, classes] = 0
    blocks[classes, :, classes] = -blocks.sum(axis=2)
    return blocks[moving].compress(moving, axis=2).reshape((K - 1) * m, -1)


def _root_of_hessian(head: Objective, P: Floats, moving: NDArray[np.bool_]) -> Floats:
    """Find the Cholesky factor by QR, which loses half as many digits."""
    K, m = head.n_classes, head.rows.d + 1
    root = np.kron((np.eye(K) - 1 / K)[:, moving], np.sqrt(head.l2) * np.eye(m)[1:])
    for part, A in _weighted_rows(head, K * K * m):
        p = P[:, part].T
        deviations = np.sqrt(p)[:, :, None] * (np.eye(K) - p[:, None])[:, :, moving]
        more = np.einsum("ikl,ij->iklj", deviations, A).reshape(-1, (K - 1) * m)
        root = _triangle(root, more)
    return _triangle(root, np.diag(_TIED * np.linalg.norm(root, axis=0)))


def _triangle(*rows: Floats) -> Floats:
    return np.asarray(np.linalg.qr(np.vstack(rows), mode="r"))


def _weighted_rows(head: Objective, values_per_row: int) -> Iterator[tuple[slice, Floats]]:
    """Give Aug of a few rows at a time, dense, each times the root of its share."""
    rows = head.rows
    for part in row_chunks(rows.n, max(VALUES_PER_GATHER // values_per_row, rows.d + 1)):
        block = rows.X[part].toarray() if rows.is_sparse else rows.X[part]
        yield part, aug(block) * np.sqrt(head.shares[part, None])
