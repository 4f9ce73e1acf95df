"""A dense or sparse matrix, cut into chunks of rows that the threads share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse

from ...inputs.arrays import Floats
from ...threads import Mapper, row_chunks
from .products import SMALL_PRODUCT, TILE_HEIGHTS, Matrix, as_tiles, entrywise

# A chunk of this size stays in cache between its two products.
_VALUES_PER_CHUNK = 2_500_000
# The arithmetic on one score costs about as much as this many multiplications.
_SCORE_COST = 8


class ColumnStats(NamedTuple):
    """Each field has shape (d,). A NaN in a column shows in its extremes."""

    min: Floats
    max: Floats
    sum_squares: Floats
    #: The most terms that X^T e adds one after another, which sets its rounding error.
    sum_length: Floats

    @property
    def max_abs(self) -> Floats:
        return np.maximum(-self.min, self.max)


@dataclass
class Rows:
    """``X``, of shape (n, d), in chunks sized for products with ``n_classes`` columns.

    The chunks do not depend on the number of threads, so neither do the results.
    """

    X: Matrix
    n_classes: int
    thread_map: Mapper

    def __post_init__(self) -> None:
        self.n, self.d = self.X.shape
        self.is_sparse = issparse(self.X)
        self._chunks = [(chunk, self.X[chunk]) for chunk in self._slices()]

    def map(self, work: Callable[[slice, Matrix], Any]) -> list[Any]:
        """Call ``work(chunk, X[chunk])`` on every chunk, and list the results in order."""
        return self.thread_map(lambda pair: work(*pair), self._chunks)

    def sum(self, work: Callable[[slice, Matrix], Any]) -> Any:
        return sum(self.map(work))

    def with_matrix(self, X: Matrix) -> "Rows":
        return Rows(X, self.n_classes, self.thread_map)

    def shifted(self, shift: Floats, dtype: type) -> "Rows":
        """Return X - shift in this type, copied only if it changes."""
        X = self.X
        is_shifted = shift.any()
        if X.dtype == dtype and not is_shifted and (self.is_sparse or X.flags.c_contiguous):
            return self
        if self.is_sparse:
            if is_shifted:
                X = X - csr_array([shift])[np.zeros(self.n, int)]
            copy = self.with_matrix(entrywise(dtype, X))
        else:
            copy = self.with_matrix(np.empty(X.shape, dtype))
            self.map(lambda chunk, block: np.subtract(block, shift, out=copy.X[chunk]))
        if X.dtype == np.float64 and not is_shifted:
            copy.stats = self.stats
        return copy

    @cached_property
    def stats(self) -> ColumnStats:
        parts = np.array(self.map(self._stats_of_chunk), float)
        low, high, squares, length = parts.swapaxes(0, 1)
        return ColumnStats(low.min(0), high.max(0), squares.sum(0), length.max(0) + len(parts))

    def _stats_of_chunk(self, _: slice, X: Matrix) -> tuple[Floats, ...]:
        if self.is_sparse:
            X = X.tocsc().astype(float, copy=False)
            X.sum_duplicates()
            squares = X.multiply(X).sum(0)
            return (
                X.min(0).toarray().ravel(),
                X.max(0).toarray().ravel(),
                squares,
                np.diff(X.indptr),
            )
        X = X.astype(np.result_type(X, np.float32), copy=False)
        length = sum(as_tiles(X, self.n_classes).shape[:-1])  # within a tile, then over the tiles
        return X.min(0), X.max(0), np.einsum("ij,ij->j", X, X), np.full(self.d, length)

    def _slices(self) -> list[slice]:
        """Cut the rows into an even number of chunks of whole tiles, and a remainder."""
        n = self.n
        K = self.n_classes
        values = self.X.size + _SCORE_COST * n * K
        if values * K < SMALL_PRODUCT:
            return [slice(0, n)]
        # Each chunk returns a whole gradient, and together they must take less memory than X.
        count = min(values / _VALUES_PER_CHUNK, (self.X.size + n) / (2 * K * (self.d + 1)))
        height = TILE_HEIGHTS[0]
        size = ceil(n / (2 * ceil(count / 2)) / height) * height
        tiled = n if self.is_sparse else n - n % TILE_HEIGHTS[-1]
        return row_chunks(tiled, size) + [slice(tiled, n)] * (tiled < n)
