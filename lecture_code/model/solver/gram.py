"""Weighted sums of Aug(x) Aug(x)^T, which every Hessian here is made of, and their inverses."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import get_blas_funcs, get_lapack_funcs

from ...inputs.arrays import Floats, Integers
from ...threads import row_chunks
from .rows import Rows

#: Multiplies a gradient by an inverse Hessian, exact or not.
Solve = Callable[[Floats], Floats]

#: This many gathered values stay in cache until they are multiplied.
VALUES_PER_GATHER = 1 << 19
# BLAS beats SciPy's sparse product once more than one entry in this many is stored.
_SPARSE_HANDICAP = 20


def gram(rows: Rows, columns: Integers, weights: Floats, chosen: Integers | None = None) -> Floats:
    """Sum weight * Aug(x) Aug(x)^T over the chosen rows, or all, on these columns of x."""
    roots = np.sqrt(weights).astype(rows.X.dtype, copy=False)
    total = np.zeros((len(columns) + 1,) * 2, roots.dtype)
    size = max(VALUES_PER_GATHER * rows.n // (rows.X.size + 1), len(total))
    for part in row_chunks(len(roots), size):
        block = rows.X[part if chosen is None else chosen[part]]
        if rows.is_sparse:
            block = block[:, columns]
            block.data *= np.repeat(roots[part], np.diff(block.indptr))
            crowded = block.nnz * _SPARSE_HANDICAP > np.prod(block.shape)
            block = block.toarray() if crowded else block
        else:
            block = (block.take(columns, 1) if len(columns) < rows.d else block) * roots[part, None]
        product = block.T @ block
        total[1:, 1:] += product if isinstance(product, np.ndarray) else product.toarray()
        total[0, 1:] += roots[part] @ block
    total[0, 0], total[1:, 0] = roots @ roots, total[0, 1:]
    return total


def sampled_gram(rows: Rows, columns: Integers, weights: Floats, size: int, need: Floats) -> Floats:
    """Estimate ``gram`` from about ``size`` rows, drawn in proportion to their ``need``."""
    if size >= rows.n:
        return gram(rows, columns, weights)
    ends = np.cumsum(need, dtype=float)
    stride = ends[-1] / size
    marks = (np.arange(size) + np.random.default_rng(0).random(size)) * stride
    chosen, counts = np.unique(np.searchsorted(ends[:-1], marks), return_counts=True)
    return gram(rows, columns, weights[chosen] * (counts * stride / need[chosen]), chosen)


def cholesky(hessian: Floats) -> tuple[Solve, float]:
    """Invert ``hessian``. Also return the least share of a diagonal entry left in its pivot."""
    potrf, potrs = get_lapack_funcs(["potrf", "potrs"], dtype=hessian.dtype)
    (trsv,) = get_blas_funcs(["trsv"], dtype=hessian.dtype)
    precision = np.finfo(hessian.dtype)
    diagonal = np.maximum(hessian.diagonal(), precision.tiny**0.5)
    for power in range(precision.precision + 2):  # raise the diagonal past the rounding errors
        hessian.flat[:: len(hessian) + 1] = diagonal * (1 + 4 * precision.eps * 10**power)
        factor, failed = potrf(hessian.T, lower=True, clean=False)
        if not failed:
            break

    def solve(gradient: Floats) -> Floats:
        if gradient.size > len(factor):
            return potrs(factor, gradient, lower=True)[0]
        half = trsv(factor, gradient.ravel(), lower=True)  # thrice as fast on one vector
        return trsv(factor, half, lower=True, trans=1).reshape(gradient.shape)

    return solve, float((factor.diagonal() ** 2 / diagonal).min())
