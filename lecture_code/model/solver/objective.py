"""The objective and its gradient in one pass over the data.

This is the fast twin of ``loss.loss_and_gradient``; the tests hold them equal. In the
solver, weights are the transpose of the book's: (d + 1, K), with the intercepts in row 0.
Tables with an entry for each class and row are (K, n), which NumPy reduces fastest.
"""

from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Integers
from .rows import Matrix, Rows, times, weighted_sums


class Point(NamedTuple):
    """Weights, and what one pass learns about them."""

    W: Floats
    loss: float
    gradient: Floats
    P: Floats


class Objective:
    """Cross-entropy, weighted by ``shares`` that sum to 1, plus the penalty."""

    def __init__(self, rows: Rows, y: Integers, shares: Floats, l2: float) -> None:
        self.rows, self.y, self.l2 = rows, y, l2
        self.dtype, self.n_classes = rows.X.dtype, rows.n_classes
        self.shares = shares.astype(self.dtype, copy=False)
        # Exponentials below this would breed subnormal numbers, which are slow.
        self._lowest_score = float(np.log(np.finfo(self.dtype).tiny)) / 2

    def on(self, rows: Rows) -> "Objective":
        return Objective(rows, self.y, self.shares, self.l2)

    def at(self, W: Floats) -> Point:
        W = W.astype(self.dtype, copy=False)
        P = np.empty((self.n_classes, self.rows.n), self.dtype)

        def visit(chunk: slice, block: Matrix) -> tuple[float, Floats]:
            table = self.scores(block, W)
            table -= table.max(axis=0)
            true_score = table.ravel()[self._true_entries(chunk)]
            np.exp(np.maximum(table, self._lowest_score, out=table), out=table)
            total = table.sum(axis=0)
            table *= 1 / total
            P[:, chunk] = table
            wrong = self._turn_into_errors(table, chunk)
            # The first form keeps a tiny loss from rounding to 0.
            small = -np.log1p(-np.minimum(wrong, 0.5))
            losses = np.where(wrong < 0.5, small, np.log(total) - true_score)
            return float(losses.astype(float) @ self.shares[chunk]), self._pull(block, table)

        gradient = self.penalty_gradient(W)
        loss = float(np.vdot(gradient, W)) / 2
        for chunk_loss, chunk_gradient in self.rows.map(visit):
            loss += chunk_loss
            gradient += chunk_gradient
        return Point(W, loss, gradient, P)

    def scores(self, block: Matrix, W: Floats) -> Floats:
        if self.n_classes > 2:
            return np.add(times(block, W[1:]), W[0, :, None], order="C")
        # Only the difference of two classes matters, and it costs half as much.
        table, difference = np.zeros((2, block.shape[0]), W.dtype), W[:, 1:] - W[:, :1]
        np.add(times(block, difference[1:]), difference[0], out=table[1:])
        return table

    def errors(self, Q: Floats, chunk: slice) -> Floats:
        """Return Q - Y for these rows, times their shares."""
        table = Q[:, chunk].copy()
        self._turn_into_errors(table, chunk)
        return table

    def gradient_under(self, Q: Floats, W: Floats) -> Floats:
        """Return what the gradient at ``W`` would be if its probabilities were ``Q``."""
        pull = self.rows.sum(lambda chunk, block: self._pull(block, self.errors(Q, chunk)))
        return pull + self.penalty_gradient(W)

    def penalty_gradient(self, W: Floats) -> Floats:
        gradient = self.l2 * W
        gradient[0] = 0
        return gradient

    def _true_entries(self, chunk: slice) -> Integers:
        n = chunk.stop - chunk.start
        return self.y[chunk] * n + np.arange(n)

    def _turn_into_errors(self, table: Floats, chunk: slice) -> Floats:
        """Also return each row's probability of a wrong class, which 1 - p would lose."""
        flat, true_entries = table.ravel(), self._true_entries(chunk)
        flat[true_entries] = 0
        wrong = table.sum(axis=0)
        flat[true_entries] = -wrong
        table *= self.shares[chunk]
        return wrong

    def _pull(self, block: Matrix, errors: Floats) -> Floats:
        pull = np.empty((block.shape[1] + 1, self.n_classes), self.dtype)
        pull[0] = errors.sum(axis=1)
        if self.n_classes > 2:
            pull[1:] = weighted_sums(block, errors)
        else:
            pull[1:, 1:] = weighted_sums(block, errors[1:])
            pull[1:, 0] = -pull[1:, 1]
        return pull
