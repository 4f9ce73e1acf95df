"""Coordinates in which the same objective is better behaved, and the way back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack, qr

from .._arrays import Floats
from .._threads import Mapper, row_chunks

LARGEST_VALUE = 1e100
_VALUES_PER_CHUNK = 1 << 19
_FOLD = 16
# A typical p(1 - p). It sets the spread below which the penalty outweighs a column.
_TYPICAL_CURVATURE = 0.02
_EPS = float(np.finfo(np.float64).eps)


def _chunks(X: NDArray[Any]) -> list[slice]:
    return row_chunks(len(X), max(1, _VALUES_PER_CHUNK // X.shape[1] // _FOLD) * _FOLD)


def _extremes(rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    d = rows.shape[1]
    if rows.flags.c_contiguous and len(rows) % _FOLD == 0:
        rows = rows.reshape(-1, _FOLD * d)  # NumPy pays for each row, so make them long
    return rows.min(axis=0).reshape(-1, d).min(axis=0), rows.max(axis=0).reshape(-1, d).max(axis=0)


def column_range(X: NDArray[Any], each: Mapper) -> tuple[Floats, Floats]:
    """Return each column's least and greatest value, refusing what cannot be fitted."""
    extremes = np.array(list(each(lambda chunk: _extremes(X[chunk]), _chunks(X))), float)
    if np.isnan(extremes).any():
        raise ValueError("Input X contains NaN.")
    if np.abs(extremes).max() > LARGEST_VALUE:
        raise ValueError(f"Input X contains infinity or a value past {LARGEST_VALUE}.")
    return extremes[:, 0].min(axis=0), extremes[:, 1].max(axis=0)


class Standardised:
    """The columns that vary, centred and scaled. The penalty becomes one per column.

    Any centre and scale give the same optimum, so both are estimated from a sample.
    """

    def __init__(self, X: NDArray[Any], low: Floats, high: Floats, l2: float, each: Mapper) -> None:
        self._X, self._each = X, each
        self._columns = np.flatnonzero(high - low > 1 / LARGEST_VALUE)
        low, high = low[self._columns], high[self._columns]

        sample = X if len(X) <= 2000 else X[np.random.default_rng(0).integers(len(X), size=1000)]
        sample = sample[:, self._columns].astype(np.float64, copy=False)
        # A column that nearly always has one value is centred on it, and so stays sparse.
        usual = np.sort(sample[:15], axis=0)[min(len(sample), 15) // 2]
        mean = np.where((sample == usual).mean(axis=0) > 0.95, usual, sample.mean(axis=0))
        farthest = np.maximum(high - mean, mean - low)
        sample -= mean
        # The sample may miss a column's few large values; the farthest one is known.
        variance = np.vecdot(sample.T, sample.T) / len(sample) + farthest**2 / len(X)
        self._scale = np.sqrt(variance + l2 / _TYPICAL_CURVATURE)
        fits_float32 = (
            self._scale.min(initial=1) > 1e-30 and np.maximum(-low, high).max(initial=0) < 1e30
        )
        self._centre = mean.astype(np.result_type(X.dtype, np.float32) if fits_float32 else float)
        #: The penalty on each column of Aug, and the largest size of an entry in it.
        self.ridge = np.concatenate([[0], l2 / self._scale**2])
        self.reach = np.concatenate([[1], farthest / self._scale])

    def write(self, rows: Floats) -> None:
        """Fill the top of ``rows`` with Aug of the standardised data."""
        exact = np.result_type(self._centre.dtype, rows.dtype)
        factor = (1 / self._scale).astype(exact)
        keeps_all = len(self._columns) == self._X.shape[1]

        def fill(chunk: slice) -> None:
            kept = self._X[chunk] if keeps_all else self._X[chunk].take(self._columns, axis=1)
            centred = np.subtract(kept, self._centre, dtype=exact)
            rows[chunk, 0] = 1
            np.multiply(centred, factor, out=rows[chunk, 1:], casting="same_kind")

        list(self._each(fill, _chunks(self._X)))

    def restore(self, V: Floats) -> Floats:
        """Return the weights that give the same scores on the original columns."""
        slopes = V[:, 1:] / self._scale
        W = np.zeros((len(V), self._X.shape[1] + 1))
        W[:, 0] = V[:, 0] - slopes @ self._centre
        W[:, 1 + self._columns] = slopes
        return W


class RowSpace:
    """Wide data in an orthonormal basis of its own rows.

    The best weights are a combination of the centred rows, and a rotation keeps the
    penalty, so n columns serve as well as d.
    """

    def __init__(self, X: NDArray[Any], l2: float, each: Mapper) -> None:
        centred, self._centre = np.empty(X.shape), X[0].astype(np.float64)

        def centre_and_multiply(columns: slice) -> Floats:
            # Taking a row away first makes a constant column exactly 0.
            half = np.subtract(X[:, columns], self._centre[columns], out=centred[:, columns])
            offset = half.mean(axis=0)
            half -= offset
            self._centre[columns] += offset
            return half @ half.T

        gram = np.add(*each(centre_and_multiply, row_chunks(X.shape[1], X.shape[1] // 2 + 1)))
        factor, order, rank, _ = lapack.dpstrf(gram, lower=True)
        factor, order = np.tril(factor[:, :rank]), order - 1
        noise = _EPS * gram.diagonal().max()
        resolved = rank == len(X) - 1 and noise < 1e-7 * factor.diagonal()[-1] ** 2
        # The Gram matrix squares the gaps between column scales. QR does not, but is slower.
        if resolved or noise < 1e-5 * l2:
            self._triangle, self._spanning, self._used = factor[:rank], centred, order[:rank]
        else:
            Q, R, order = qr(centred.T, mode="economic", pivoting=True, check_finite=False)
            rank = np.sum(np.abs(R.diagonal()) > 32 * _EPS * abs(R[0, 0]))
            factor, self._triangle, self._spanning = R[:rank].T, np.eye(rank), Q.T
            self._used = np.arange(rank)
        self.rows = factor[np.argsort(order)]

    def restore(self, V: Floats) -> Floats:
        mixture = np.zeros((len(self._spanning), len(V)))
        mixture[self._used], _ = lapack.dtrtrs(self._triangle, V[:, 1:].T, lower=True, trans=1)
        slopes = mixture.T @ self._spanning
        return np.column_stack([V[:, 0] - slopes @ self._centre, slopes])
