"""The two products with the data, for a dense array or a CSR array ``X`` of shape (n, d).

Aug(X) is X with a column of ones in front. It is never formed.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from ...inputs.arrays import Floats

#: A NumPy array or a SciPy CSR array.
Matrix = Any

#: With AVX-512, OpenBLAS has a kernel for products of up to this many multiplications that is
#: twice as fast as its general one. So dense rows are multiplied in tiles.
SMALL_PRODUCT = 1_000_000
#: The numbers of rows that a tile may have.
TILE_HEIGHTS = (128, 64, 32)


def aug_times(X: Matrix, W: Floats) -> Floats:
    """Return (Aug(X) W)^T, of shape (K, n), for ``W`` of shape (d + 1, K)."""
    tiles = as_tiles(X, W.shape[1])
    product = (tiles @ W[1:]).reshape(X.shape[0], -1)
    return np.add(product.T, W[0, :, None], order="C")


def aug_transposed_times(X: Matrix, E: Floats) -> Floats:
    """Return Aug(X)^T E^T, of shape (d + 1, K), for ``E`` of shape (K, n)."""
    tiles = as_tiles(X, len(E))
    result = np.empty((X.shape[1] + 1, len(E)), E.dtype)
    result[0] = E.sum(axis=1)
    if tiles is X:
        result[1:] = X.T @ E.T
    else:
        E_by_tile = E.reshape(len(E), len(tiles), -1).swapaxes(0, 1)
        result[1:] = (E_by_tile @ tiles).sum(axis=0).T
    return result


def entrywise(function: Any, X: Matrix) -> Matrix:
    """Apply a function that keeps 0. SciPy's own methods would sort the user's matrix."""
    if issparse(X):
        return csr_array((function(X.data), X.indices, X.indptr), X.shape)
    return function(X)


def dense(X: Matrix) -> Floats:
    return X.toarray() if issparse(X) else X


def as_tiles(X: Matrix, n_classes: int) -> Matrix:
    """View X as (tiles, height, d) if that makes each product small. Otherwise return X."""
    n, d = X.shape
    for height in () if issparse(X) else TILE_HEIGHTS:
        if height * d * n_classes <= SMALL_PRODUCT and n % height == 0:
            return X.reshape(n // height, height, d)
    return X
