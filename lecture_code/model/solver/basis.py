"""Changes of variables that remove cancellation from the columns, and leave the optimum alone.

Two columns of timestamps can agree to ten digits. Their Hessian then loses twenty, and their
gradient is mostly rounding. With one of them replaced by the difference, neither happens.
"""

from math import fsum
from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_solve, lapack

from ...functions import aug
from ...inputs.arrays import Floats, Integers
from .gram import gram
from .products import dense
from .rows import Rows

# A column is nearly dependent if the others predict all but this share of its sum of squares.
_NEARLY_DEPENDENT = 1e-8
# A difference under this share of its terms, in every row, is only the data's own rounding.
_ROUNDING_NOISE = 1e-13
# Exact sums are slow: this many terms take about two seconds.
_MOST_EXACT_TERMS = 1e7
# Veltkamp's factor, 2^27 + 1. It splits a float64 into two halves whose products are exact.
_SPLITTER = 134_217_729


class Basis(NamedTuple):
    """The columns that Newton's method handles, and how the user's columns were changed.

    ``entries`` are m rows of W: the intercepts' row 0, then those of the Newton columns. That
    part of Aug(X) was multiplied by T, (m, m). So T turns the new weights back into the old.
    """

    entries: Integers
    T: Floats
    #: For each row of W, a bound on what was subtracted from its column, with the shift.
    subtracted: Floats

    @property
    def columns(self) -> Integers:
        return self.entries[1:] - 1


def exact_shift(rows: Rows) -> Floats:
    """Return the middle of each column that is far from 0, and 0 for the others.

    Numbers within a factor of 2 of each other subtract exactly (Sterbenz's lemma).
    """
    low, high, *_ = rows.stats
    is_far = (2 * low >= high) | (2 * high <= low)
    return is_far * (low + high) / 2


def change_basis(rows: Rows, columns: Integers, shift: Floats, l2: float) -> tuple[Rows, Basis]:
    """Replace each of these columns that the others nearly predict by what they leave over.

    Each new entry is correctly rounded, so a column that is exactly dependent becomes 0.
    """
    entries = np.append(0, columns + 1)
    T = np.eye(len(entries))
    subtracted = abs(np.append(0, shift))
    C = _dependence(rows, columns, l2) if len(columns) else 0
    if 0 < np.count_nonzero(C) * rows.n < _MOST_EXACT_TERMS:
        X = rows.X.tolil() if rows.is_sparse else rows.X.copy()
        for j in np.flatnonzero(np.any(C, axis=0)):
            combination = (T - C)[:, j]
            used = np.union1d(0, np.flatnonzero(combination))
            A = aug(dense(rows.X[:, entries[used[1:]] - 1]))
            remainder = _exact_product(A, combination[used])
            terms = (abs(A) + subtracted[entries[used]]) @ abs(combination[used])
            if not remainder.any() or (abs(remainder) > _ROUNDING_NOISE * terms).any():
                X[:, [columns[j - 1]]] = remainder[:, None]
                T[:, j] = combination
                subtracted[entries[j]] = terms.max()
        rows = rows.with_matrix(X.tocsr() if rows.is_sparse else X)
    return rows, Basis(entries, T, subtracted)


def _dependence(rows: Rows, columns: Integers, l2: float) -> Floats:
    """Return C, (m, m), with Aug(X)[:, j] ~ Aug(X) C[:, j] for each nearly dependent column j.

    Cholesky with pivoting finds those columns (Higham, Accuracy and Stability of Numerical
    Algorithms, section 10.3), and least squares their coefficients.
    """
    G = gram(rows, columns, np.ones(rows.n), np.arange(rows.n))
    G += np.diag(l2 * rows.n + (G.diagonal() == 0))
    size = np.sqrt(G.diagonal())
    size[0] /= 2  # makes the column of ones the first pivot, so that it is never replaced
    G /= np.outer(size, size)
    factor, order, rank, _ = lapack.dpstrf(G, tol=_NEARLY_DEPENDENT)
    kept, dependent = np.split(order - 1, [rank])
    C = np.zeros_like(G)
    C[np.ix_(kept, dependent)] = cho_solve((factor[:rank, :rank], False), G[kept][:, dependent])
    # Real dependences have few terms, mostly with whole coefficients. Rounding blurs both.
    units = size / size[:, None]
    blur = _NEARLY_DEPENDENT * units
    C *= units
    return np.select([abs(C) < blur, abs(C - C.round()) < blur], [0, C.round()], C)


def _exact_product(A: Floats, v: Floats) -> Floats:
    """Return A v, rounded only once (Dekker, 1971)."""
    products = np.hstack([a * b for a in _halves(A) for b in _halves(v)])
    return np.fromiter(map(fsum, products), float)


def _halves(values: Floats) -> tuple[Floats, Floats]:
    scaled = _SPLITTER * values
    high = scaled - (scaled - values)
    return high, values - high
