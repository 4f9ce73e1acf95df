"""Good starting weights, from a smaller problem. A poor start costs only time."""

from math import log

import numpy as np
from scipy.linalg import get_lapack_funcs

from ...inputs.arrays import Floats
from ...threads import row_chunks
from .descent import Descent
from .finish import Record, finish
from .objective import Objective

# Thinning keeps one row in this many, and needs about 100 rows a class to be left.
_THINNING, _FEWEST_ROWS_PER_CLASS, _FEWEST_ROWS = 8, 1000, 10_000
# Thinned rows would overfit, so their penalty grows with the columns that they have per row.
_THINNED_PENALTY = 0.05
# They differ from the whole by more than this share of the loss, so smaller gains are wasted.
_THINNED_GAIN, _THINNED_STEPS = 0.02, 9
# Their passes are cheap, so they may borrow enough for a block from the start.
_THINNED_LOAN = 5
# With this many columns for each row, the rows' own span is the smaller problem.
# A few columns are quickest as they are.
_WIDE, _FEWEST_COLUMNS = 1.5, 40
# A column with this many times the squares of the others would drown them in a Gram matrix.
_DROWNING = 1e6


def warm_start(objective: Objective, tol: float, record: Record) -> Descent:
    rows, K = objective.rows, objective.n_classes
    W = np.zeros((rows.d + 1, K))
    W[0] = np.log(np.bincount(objective.y, objective.shares))
    W[0] -= W[0].mean()
    warm, passes = W, 1.0
    if not rows.is_sparse and rows.d > max(_FEWEST_COLUMNS, _WIDE * rows.n):
        warm = _from_row_space(objective, W, tol, record)
    elif not rows.is_sparse and rows.n >= max(_FEWEST_ROWS, _FEWEST_ROWS_PER_CLASS * K):
        warm, passes = _from_thinned_rows(objective, W)
    start = objective.at(warm)
    return Descent(
        objective, start if warm is W or start.loss < log(K) else objective.at(W), passes
    )


def _from_thinned_rows(objective: Objective, W: Floats) -> tuple[Floats, float]:
    """Also return a loan of passes: the longer this took, the harder the whole will be."""
    rows, size = objective.rows, objective.rows.n // _THINNING
    kept = np.sort(np.random.default_rng(0).choice(rows.n, size, replace=False))
    shares = objective.shares[kept] / objective.shares[kept].sum()
    usual_square = float(np.median(rows.survey.squares)) / rows.n
    l2 = objective.l2 + _THINNED_PENALTY * usual_square * rows.d / size
    thinned = Objective(rows.like(rows.X[kept]), objective.y[kept], shares, l2)
    descent, steps = Descent(thinned, thinned.at(W), _THINNED_LOAN), 0
    while steps < _THINNED_STEPS and descent.gain > _THINNED_GAIN * descent.point.loss:
        descent.step(steps_left=1)
        steps += 1
    return descent.point.W, steps


def _from_row_space(objective: Objective, W: Floats, tol: float, record: Record) -> Floats:
    """The best slopes are a mixture of the rows, and a rotation keeps the penalty.

    So n columns serve as well as d: the Cholesky factor of the rows' Gram matrix.
    """
    rows, squares = objective.rows, objective.rows.survey.squares
    ordinary = np.sort(squares[squares > 0])[-rows.n :].min(initial=np.inf)
    apart = np.flatnonzero(squares > _DROWNING * ordinary)
    X = np.delete(rows.X, apart, axis=1) if len(apart) else rows.X
    halves = row_chunks(X.shape[1], X.shape[1] // 2 + 1)
    gram = np.add(*rows.each(lambda half: X[:, half] @ X[:, half].T, halves))
    pstrf, trtrs = get_lapack_funcs(["pstrf", "trtrs"], dtype=X.dtype)
    factor, order, rank, _ = pstrf(gram.T, lower=True, overwrite_a=True)
    if rank == 0:
        return W
    factor, order = np.tril(factor[:, :rank]), order - 1
    narrow = objective.on(rows.like(np.hstack([factor[np.argsort(order)], rows.X[:, apart]])))
    descent = Descent(narrow, narrow.at(W[: narrow.rows.d + 1]), passes=1)
    finish(descent, np.zeros(narrow.rows.d), tol / 2, record)  # leaves room for the way back
    intercepts, rotated, kept = np.split(descent.point.W, [1, 1 + rank])
    mixture = np.zeros((rows.n, objective.n_classes), X.dtype)
    mixture[order[:rank]], _ = trtrs(factor[:rank], rotated, lower=True, trans=1)
    slopes = rows.X.T @ mixture
    slopes[apart] = kept
    return np.vstack([intercepts, slopes])
