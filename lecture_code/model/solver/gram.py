"""Weighted Gram matrices of the data, and solving with a positive definite matrix."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import get_blas_funcs, get_lapack_funcs

from ...functions import aug
from ...inputs.arrays import Floats, Integers
from ...threads import row_chunks
from .products import dense
from .rows import Rows

#: Multiplies by the inverse of a Hessian, or of an approximation to one.
Solve = Callable[[Floats], Floats]

#: This many copied values stay in cache until they are multiplied.
VALUES_IN_CACHE = 500_000


def gram(rows: Rows, columns: Integers, weights: Floats, sample: Integers) -> Floats:
    """Return the sum of weight * Aug(x) Aug(x)^T over the ``sample`` of rows.

    x holds only these m - 1 columns, so the result is (m, m).
    """
    roots = np.sqrt(weights).astype(rows.X.dtype)
    m = len(columns) + 1
    total = np.zeros((m, m), roots.dtype)
    for part in row_chunks(len(sample), VALUES_IN_CACHE // m + m):
        X = rows.X[sample[part]]
        A = aug(dense(X[:, columns]) if rows.is_sparse else X.take(columns, axis=1))
        A *= roots[part, None]
        total += A.T @ A
    return total


def sampled_gram(
    rows: Rows, columns: Integers, weights: Floats, importance: Floats, size: int
) -> Floats:
    """Estimate ``gram`` over all rows from ``size`` of them, by stratified importance sampling."""
    if size == rows.n:
        return gram(rows, columns, weights, np.arange(size))
    cumulative = np.cumsum(importance, dtype=float)
    stratum = cumulative[-1] / size
    draws = (np.arange(size) + np.random.default_rng(0).random(size)) * stratum
    sample = np.searchsorted(cumulative[:-1], draws)
    return gram(rows, columns, stratum * weights[sample] / importance[sample], sample)


def cholesky_solver(H: Floats) -> Solve:
    """Return the function b -> H^-1 b. It overwrites the diagonal of ``H``.

    If rounding has left H indefinite, its diagonal is raised until the factor exists
    (Nocedal and Wright, Numerical Optimization, algorithm 3.3).
    """
    potrf, potrs = get_lapack_funcs(["potrf", "potrs"], dtype=H.dtype)
    trsv = get_blas_funcs("trsv", dtype=H.dtype)
    limits = np.finfo(H.dtype)
    diagonal = np.maximum(H.diagonal(), np.sqrt(limits.tiny))
    for power in range(limits.precision + 2):
        np.fill_diagonal(H, diagonal * (1 + 4 * limits.eps * 10**power))
        L, failed = potrf(H.T, lower=True, clean=False)
        if not failed:
            break

    def solve(b: Floats) -> Floats:
        if b.ndim == 2:
            return potrs(L, b, lower=True)[0]
        return trsv(L, trsv(L, b, lower=True), lower=True, trans=1)  # three times as fast

    return solve
