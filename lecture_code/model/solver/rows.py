"""A dense or sparse matrix, cut into chunks of rows that the cores share."""

from collections.abc import Callable
from functools import cached_property, reduce
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ...inputs.arrays import Floats, Integers
from ...threads import Mapper, row_chunks

#: A NumPy array or a SciPy CSR array.
Matrix = Any

# A chunk stays in cache between its two products, and is worth handing to a thread.
_VALUES_PER_CHUNK = 2_500_000
# With AVX-512, OpenBLAS is twice as fast on products up to this size: it does not repack
# them. So dense chunks are multiplied in slabs of rows.
_UNPACKED_PRODUCT = 1_000_000
_SLABS = (128, 64, 32)


class Survey(NamedTuple):
    """What one pass learns about each column. A NaN shows in the extremes."""

    low: Floats
    high: Floats
    squares: Floats
    #: How many additions in a row a product makes down the column.
    chain: Floats


class Rows:
    """``X``, in chunks sized for products with ``n_classes`` columns."""

    def __init__(self, X: Matrix, n_classes: int, each: Mapper) -> None:
        self.X, self.n_classes, self.each = X, n_classes, each
        self.n, self.d = X.shape
        self.is_sparse = sparse.issparse(X)
        self.chunks, self._blocks = [slice(0, self.n)], [X]
        if (X.size + 8 * self.n) * n_classes > _UNPACKED_PRODUCT:
            count = ceil((X.size + 8 * self.n * n_classes) / _VALUES_PER_CHUNK)
            # Each chunk returns a whole gradient, and together they must not outweigh X.
            count = max(2, min(count, (X.size + self.n) // (2 * n_classes * (self.d + 1))))
            whole = self.n if self.is_sparse else self.n - self.n % _SLABS[-1]
            size = ceil(self.n / (count + count % 2) / _SLABS[0]) * _SLABS[0]
            self.chunks = row_chunks(whole, size) + [slice(whole, self.n)] * (whole < self.n)
            self._blocks = [_view(X, chunk) for chunk in self.chunks]

    def map(self, work: Callable[[slice, Matrix], Any]) -> list[Any]:
        """Call ``work(chunk, X[chunk])`` on every chunk, and list the results in order."""
        return self.each(lambda pair: work(*pair), zip(self.chunks, self._blocks, strict=True))

    def sum(self, work: Callable[[slice, Matrix], Floats]) -> Floats:
        return reduce(np.add, self.map(work))

    def like(self, X: Matrix) -> "Rows":
        return Rows(X, self.n_classes, self.each)

    def columns(self, chosen: Integers) -> "Rows":
        """Keep the columns whose numbers, in rising order, are ``chosen``."""
        if len(chosen) == 0:
            return self.like(np.empty((self.n, 0), self.X.dtype))
        return self if len(chosen) == self.d else self.like(self.X[:, chosen])

    def shifted(self, shift: Floats, dtype: type) -> "Rows":
        """Subtract ``shift`` from every row, copying only if something has to change."""
        X = self.X
        if X.dtype == dtype and not shift.any() and (self.is_sparse or X.flags.c_contiguous):
            return self
        if self.is_sparse:
            if shift.any():
                X = X - sparse.csr_array(np.ones((self.n, 1))) @ sparse.csr_array(shift[None])
            copy = self.like(_with_values(X, X.data.astype(dtype)))
        else:
            copy = self.like(np.empty(X.shape, dtype))
            self.map(lambda chunk, block: np.subtract(block, shift, out=copy.X[chunk]))
        if X.dtype == np.float64 and not shift.any():
            copy.survey = self.survey
        return copy

    @cached_property
    def survey(self) -> Survey:
        parts = np.array(self.map(_survey_sparse if self.is_sparse else _survey_dense), float)
        low, high, squares, chain = parts.transpose(1, 0, 2)
        return Survey(low.min(axis=0), high.max(axis=0), squares.sum(axis=0), chain.max(axis=0))

    @cached_property
    def reach(self) -> Floats:
        """The largest size of an entry in each column."""
        return np.maximum(-self.survey.low, self.survey.high)


def times(block: Matrix, slopes: Floats) -> Floats:
    """Return ``block @ slopes``, with one row for each class."""
    slab = _slab(block, slopes.shape[1])
    if slab is None:
        return (block @ slopes).T
    return (block.reshape(-1, slab, block.shape[1]) @ slopes).reshape(len(block), -1).T


def weighted_sums(block: Matrix, weights: Floats) -> Floats:
    """Return the (d, K) sums of the rows, under each of the K rows of ``weights``."""
    slab = _slab(block, len(weights))
    if slab is None:
        return block.T @ weights.T
    by_slab = weights.reshape(len(weights), -1, slab).transpose(1, 0, 2)
    return (by_slab @ block.reshape(-1, slab, block.shape[1])).sum(axis=0).T


def entrywise(function: np.ufunc, block: Matrix) -> Matrix:
    """Apply a function that keeps 0. SciPy's own methods would sort the user's matrix."""
    return _with_values(block, function(block.data)) if sparse.issparse(block) else function(block)


def _slab(block: Matrix, n_classes: int) -> int | None:
    if isinstance(block, np.ndarray) and block.size * n_classes > _UNPACKED_PRODUCT:
        most = _UNPACKED_PRODUCT // (block.shape[1] * n_classes)
        return next((slab for slab in _SLABS if slab <= most and len(block) % slab == 0), None)
    return None


def _survey_dense(_: slice, block: Matrix) -> Survey:
    block = block.astype(np.result_type(block.dtype, np.float32), copy=False)
    n, d = block.shape
    # NumPy pays for each row of a reduction, so fold many short rows into few long ones.
    fold = _SLABS[-1] if n % _SLABS[-1] == 0 and n > d else 1
    long = block.reshape(n // fold, fold * d)
    return Survey(
        long.min(axis=0).reshape(fold, d).min(axis=0),
        long.max(axis=0).reshape(fold, d).max(axis=0),
        np.einsum("ij,ij->j", long, long).reshape(fold, d).sum(axis=0, dtype=float),
        np.full(d, float(_SLABS[0])),
    )


def _survey_sparse(_: slice, block: Matrix) -> Survey:
    block = block.tocsc()
    block.sum_duplicates()  # needs no sort, after that conversion
    (n, d), counts = block.shape, np.diff(block.indptr)
    used = np.flatnonzero(counts)
    values, starts = block.data.astype(float, copy=False), block.indptr[used]
    low, high, squares = np.zeros((3, d))
    with np.errstate(invalid="ignore", over="ignore"):
        low[used] = np.minimum.reduceat(values, starts)
        high[used] = np.maximum.reduceat(values, starts)
        squares[used] = np.add.reduceat(values**2, starts)
    np.minimum(low, 0, out=low, where=counts < n)
    np.maximum(high, 0, out=high, where=counts < n)
    return Survey(low, high, squares, counts)


def _view(X: Matrix, chunk: slice) -> Matrix:
    if not sparse.issparse(X):
        return X[chunk]
    starts = X.indptr[chunk.start : chunk.stop + 1]  # several times faster than X[chunk]
    stored = slice(starts[0], starts[-1])
    parts = X.data[stored], X.indices[stored], starts - starts[0]
    return sparse.csr_array(parts, (len(starts) - 1, X.shape[1]))


def _with_values(X: Matrix, values: Floats) -> Matrix:
    return sparse.csr_array((values, X.indices, X.indptr), X.shape)
