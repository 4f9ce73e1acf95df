"""Starting weights. A poor start costs only time."""

from dataclasses import replace

import numpy as np

from ...inputs.arrays import Floats
from .lbfgs import Lbfgs
from .objective import Objective

# A subsample keeps one row in this many, if there are enough for each class, and for ten classes.
_SUBSAMPLE = 8
_FEWEST_ROWS_PER_CLASS = 1000
# A subsample would overfit, so its penalty grows with its columns per row, by this factor.
_EXTRA_PENALTY = 0.05
_STEPS = 7


def starting_weights(objective: Objective) -> Floats:
    """Return W, (d + 1, K): the best intercepts alone, then a few steps on a subsample."""
    rows = objective.rows
    W = np.zeros((rows.d + 1, rows.n_classes))
    log_shares = np.log(np.bincount(objective.y, objective.sample_weight))
    W[0] = log_shares - log_shares.mean()
    is_tall = rows.n >= _FEWEST_ROWS_PER_CLASS * max(rows.n_classes, 10)
    if rows.is_sparse or not is_tall:
        return W

    kept = np.random.default_rng(0).choice(rows.n, rows.n // _SUBSAMPLE, replace=False)
    weights = objective.sample_weight[kept]
    mean_square = np.median(rows.stats.sum_squares) / rows.n
    subsample = replace(
        objective,
        rows=rows.with_matrix(rows.X[kept]),
        y=objective.y[kept],
        sample_weight=weights / weights.sum(),
        l2=objective.l2 + float(_EXTRA_PENALTY * mean_square * rows.d / len(kept)),
    )
    lbfgs = Lbfgs(subsample)
    point = subsample.at(W)
    lbfgs.precondition(point)
    for _ in range(_STEPS):
        point = lbfgs.step(point)
    return point.W
