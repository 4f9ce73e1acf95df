"""The objective and its gradient in one pass over the data.

This is the fast twin of ``loss.loss_and_gradient``; the tests hold them equal.
"""

from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Integers
from .._threads import Mapper, row_chunks
from .coordinates import Standardised

# OpenBLAS multiplies in place, without repacking, up to this many multiplications.
_UNPACKED_PRODUCT = 1_000_000
_SLAB = 128
_VALUES_PER_CHUNK = 1_500_000
_THINNED_PENALTY = 0.04


class Point(NamedTuple):
    """Weights V, of shape (K, columns), and what one pass learns about them."""

    V: Floats
    loss: float
    gradient: Floats
    probabilities: Floats


@dataclass
class Objective:
    """Weighted cross-entropy plus penalty, on a standardised copy of the data."""

    rows: Floats
    y: Integers
    weights: Floats
    n_classes: int
    ridge: Floats
    reach: Floats
    each: Mapper

    def __post_init__(self) -> None:
        n, columns = self.rows.shape
        slabs = [_SLAB, _SLAB // 2] if n % _SLAB == 0 else []
        unpacked = _UNPACKED_PRODUCT // (columns * self.n_classes)
        self._slab = next((slab for slab in slabs if slab <= unpacked), None)
        n_chunks = ceil(n * (columns + 8 * self.n_classes) / _VALUES_PER_CHUNK)
        if n_chunks > 1:
            n_chunks += n_chunks % 2
        self.chunks = row_chunks(n, ceil(n / n_chunks / _SLAB) * _SLAB)
        #: Columns in which a hundred rows or fewer hold nearly all the variation.
        self.rare_columns = np.flatnonzero(self.reach**2 > max(n, 5000) / 100)
        precision = np.finfo(self.rows.dtype)
        self.rounding = float(precision.eps)
        # Exponentials below this would breed subnormal numbers, which are slow.
        self._lowest_score = float(np.log(precision.tiny)) / 2
        self.smallest_loss = float(np.exp(self._lowest_score)) / self.rounding

    @classmethod
    def of(
        cls, data: Standardised, y: Integers, weights: Floats, dtype: type, each: Mapper
    ) -> "Objective":
        padding = -len(y) % _SLAB if len(y) > 4 * _SLAB else 0
        rows: Floats = np.empty((len(y) + padding, len(data.ridge)), dtype)
        data.write(rows)
        if padding:
            rows[len(y) :] = 0
            y, weights = np.pad(y, (0, padding)), np.pad(weights, (0, padding))
        return cls(rows, y, weights, int(y.max()) + 1, data.ridge, data.reach, each)

    def thinned(self, step: int) -> "Objective":
        """Keep about one row in ``step``, with a stronger penalty against overfitting."""
        size = len(self.rows) // step // _SLAB * _SLAB
        kept = np.sort(np.random.default_rng(0).choice(len(self.rows), size, replace=False))
        ridge = self.ridge.copy()
        ridge[1:] += _THINNED_PENALTY * len(ridge) / size
        weights = self.weights[kept] / self.weights[kept].sum()
        return replace(self, rows=self.rows[kept], y=self.y[kept], weights=weights, ridge=ridge)

    def at(self, V: Floats) -> Point:
        columns = np.ascontiguousarray(V.T, dtype=self.rows.dtype)
        probabilities = np.empty((len(V), len(self.rows)), self.rows.dtype)
        gradient = self.ridge * V
        loss = float(np.vdot(gradient, V)) / 2
        for chunk_loss, chunk_gradient in self.each(
            lambda chunk: self._pass(columns, chunk, probabilities[:, chunk]), self.chunks
        ):
            loss += chunk_loss
            gradient += chunk_gradient
        return Point(V, loss, gradient, probabilities)

    def _pass(self, columns: Floats, chunk: slice, out: Floats) -> tuple[float, Floats]:
        rows, weights = self.rows[chunk], self.weights[chunk]
        n, K = len(rows), self.n_classes
        slabs = rows.reshape(-1, self._slab or n, rows.shape[1])
        table = (slabs @ columns).reshape(n, K).T.copy()
        flat, true_class = table.ravel(), self.y[chunk] * n + np.arange(n)

        table -= table.max(axis=0)
        true_score = flat[true_class]
        np.exp(np.maximum(table, self._lowest_score, out=table), out=table)
        # Summing the other classes apart keeps a tiny loss from rounding to 0.
        true_exponential = flat[true_class]
        flat[true_class] = 0
        others = table.sum(axis=0)
        losses = np.log1p(others + (true_exponential - 1)) - true_score
        reciprocal = 1 / (others + true_exponential)
        flat[true_class] = true_exponential
        np.multiply(table, reciprocal, out=out)

        flat[true_class] = -others
        table *= (reciprocal * weights).astype(table.dtype)
        residuals = table.T.copy().reshape(len(slabs), -1, K).transpose(0, 2, 1)
        return float(losses @ weights), (residuals @ slabs).sum(axis=0)
