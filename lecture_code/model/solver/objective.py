"""The objective and its gradient, in one pass over the data.

    f(W) = sum_i w_i * -ln P[y_i, i]  +  (l2 / 2) * |W without its intercepts|^2
    P[:, i] = softmax(Aug(x_i) W),  and the sample weights w sum to 1
    gradient = Aug(X)^T E^T + l2 * W,  with the residuals E = w * (P - Y)

This is ``loss.loss_and_gradient``, made fast. In the solver, W is the transpose of ``weights_``:
(d + 1, K), with the intercepts in row 0. P, Y and E are (K, n), which NumPy reduces fastest.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Integers
from .basis import Basis
from .products import Matrix, aug_times, aug_transposed_times
from .rows import Rows

# Two classes have opposite scores and residuals, so one product serves both.
_SIGNS = np.array([[-1], [1]], np.int8)


class Point(NamedTuple):
    """Weights, with the objective, its gradient and the probabilities there."""

    W: Floats
    loss: float
    gradient: Floats
    P: Floats


@dataclass
class Objective:
    rows: Rows
    y: Integers
    sample_weight: Floats
    l2: float
    #: The Newton columns, whose weights get Newton's steps, and how they were changed for it.
    basis: Basis

    def __post_init__(self) -> None:
        self.dtype = self.rows.X.dtype
        self.sample_weight = self.sample_weight.astype(self.dtype, copy=False)
        #: Probabilities are raised to this, since their squares would be subnormal, and slow.
        self.smallest_probability = np.sqrt(np.finfo(self.dtype).tiny)
        to_slopes = self.basis.T[1:]
        #: The penalty's Hessian on ``basis.entries``. On the other weights it is l2.
        self.penalty_hessian = self.l2 * to_slopes.T @ to_slopes

    def restricted(self) -> "Objective":
        """Keep only the intercepts and the Newton columns.

        The result serves for gradients and Hessians under given probabilities, and not for ``at``.
        """
        rows = self.rows.with_matrix(self.rows.X[:, self.basis.columns])
        return replace(self, rows=rows, basis=self.basis._replace(entries=np.arange(rows.d + 1)))

    def at(self, W: Floats) -> Point:
        W = W.astype(self.dtype, copy=False)
        P = np.empty((self.rows.n_classes, self.rows.n), self.dtype)
        w = self.sample_weight
        is_binary = len(P) == 2

        def evaluate(chunk: slice, X: Matrix) -> tuple[float, Floats]:
            table = _SIGNS * aug_times(X, np.diff(W) / 2) if is_binary else aug_times(X, W)
            table -= table.max(axis=0)
            true_score = table.ravel()[self.label_index(chunk)]
            np.maximum(table, np.log(self.smallest_probability), out=table)
            np.exp(table, out=table)
            denominator = table.sum(axis=0)
            table *= 1 / denominator
            P[:, chunk] = table
            wrong = self._subtract_labels(table, chunk)
            # Both are -ln p. The first keeps a tiny loss from rounding to 0.
            if_likely = -np.log1p(-np.minimum(wrong, 0.5))
            losses = np.where(wrong < 0.5, if_likely, np.log(denominator) - true_score).astype(
                float
            )
            table *= w[chunk]
            if is_binary:
                return losses @ w[chunk], aug_transposed_times(X, table[1:]) * _SIGNS.T
            return losses @ w[chunk], aug_transposed_times(X, table)

        gradient = self.penalty_gradient(W)
        loss = float(np.vdot(gradient, W)) / 2
        for chunk_loss, chunk_gradient in self.rows.map(evaluate):
            loss += chunk_loss
            gradient += chunk_gradient
        return Point(W, float(loss), gradient, P)

    def penalty_gradient(self, W: Floats) -> Floats:
        gradient = self.l2 * W
        gradient[self.basis.entries] = self.penalty_hessian @ W[self.basis.entries]
        return gradient

    def residuals(self, Q: Floats, chunk: slice) -> Floats:
        """Return w * (Q - Y) for these rows, where Q holds any probabilities."""
        table = Q[:, chunk] * self.sample_weight[chunk]
        self._subtract_labels(table, chunk)
        return table

    def gradient_under(self, Q: Floats, W: Floats) -> Floats:
        """Return what the gradient at ``W`` would be if the probabilities there were ``Q``."""
        data = self.rows.sum(lambda chunk, X: aug_transposed_times(X, self.residuals(Q, chunk)))
        return data + self.penalty_gradient(W)

    def label_index(self, chunk: slice) -> Integers:
        """Return where each row's true class lies in a flattened (K, rows) table."""
        n = chunk.stop - chunk.start
        return self.y[chunk] * n + np.arange(n)

    def _subtract_labels(self, table: Floats, chunk: slice) -> Floats:
        """Turn P into P - Y, in place. Return 1 - p of each true class.

        That is found as the sum of the other classes, which keeps its digits when p is near 1.
        """
        labels = self.label_index(chunk)
        table.ravel()[labels] = 0
        wrong = table.sum(axis=0)
        table.ravel()[labels] = -wrong
        return wrong
