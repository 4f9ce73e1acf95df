"""Which curvature a problem could use, and what it costs.

Costs are nanoseconds on two cores, divided by those of a pass, and matter only within a
factor of 2 or so. Arithmetic is counted and not timed, so that a fit repeats exactly.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Integers
from .rows import Rows

# A block's sample needs a few rows for each column to resemble the whole.
_ROWS_PER_COLUMN, _FEWEST_ROWS = 3, 1000
# The smallest columns are left to the diagonal while their mean squares add up to this many
# times l2. A typical p (1 - p) is 0.01, so all together curve no more than the penalty does.
_TAIL = 100
# Sparse data is seldom narrow enough for blocks on every column, so it may use the largest.
_SPARSE_WIDTHS = (1024, 256, 64)
# Blocks may hold this many numbers, or half as many as the data if that is more.
_MEMORY_FLOOR = 16_000_000
# An entry this many times its column's small ones is an outlier. L-BFGS copes with a thousand.
_HUGE = 1e4
# Enough rows to find a column's lower quartile.
_QUARTILE_SAMPLE = 200


class Plan(NamedTuple):
    """Blocks on the ``width`` largest columns, from ``sample`` rows; a diagonal on the rest."""

    width: int = 0
    per_class: bool = False
    sample: int = 0
    cost: float = 0


def plans(rows: Rows, l2: float) -> list[Plan]:
    """List the preconditioners from best to worst. The last costs nothing."""
    many, tail = rows.n_classes > 2, np.cumsum(np.sort(rows.survey.squares)) / rows.n
    width = int(np.count_nonzero(tail > _TAIL * l2))
    shapes = [(width, many), (width, False)] if width else []
    shapes += [(narrow, many) for narrow in _SPARSE_WIDTHS if narrow < width and rows.is_sparse]
    priced = (_priced(rows, *shape) for shape in dict.fromkeys(shapes))
    return [*(plan for plan in priced if plan.cost < inf), Plan()]


def newton_cost(rows: Rows, width: int) -> float:
    K = rows.n_classes
    order = (width + 1) * (K if K > 2 else 1)
    return _in_passes(rows, rows.n * order * (0.7 + order / 200), 1, order)


def affordable(rows: Rows, sizes: Floats, least: float, passes: float) -> Integers:
    """Choose the columns whose size is over ``least``: as many as Newton's method can afford."""
    width = int(np.count_nonzero(sizes > least))
    while width and newton_cost(rows, width) > passes:
        width //= 2
    return largest(sizes, width)


def largest(sizes: Floats, width: int) -> Integers:
    """Return the numbers of the ``width`` largest columns, in rising order."""
    if width in (0, len(sizes)):
        return np.arange(width)
    return np.sort(np.argpartition(-sizes, width)[:width])


def outliers(rows: Rows, l2: float, passes: float) -> Integers:
    """Choose the columns with a few huge entries, such as a missing-value code."""
    ratios = np.zeros(rows.d)
    # Smaller entries do no harm: the penalty keeps their weights too small.
    suspects = np.flatnonzero(rows.reach**2 > _HUGE**2 * l2)
    if len(suspects):
        sample = abs(rows.X[:: 1 + rows.n // _QUARTILE_SAMPLE][:, suspects])
        sizes = sample.toarray() if rows.is_sparse else sample
        sizes = np.sort(np.where(sizes > 0, sizes, inf), axis=0)
        quartiles = sizes[np.isfinite(sizes).sum(axis=0) // 4, np.arange(len(suspects))]
        ratios[suspects] = rows.reach[suspects] / quartiles
    return affordable(rows, ratios, _HUGE, passes)


def _priced(rows: Rows, width: int, per_class: bool) -> Plan:
    m, blocks = width + 1, rows.n_classes if per_class else 1
    per_row, per_block = m * (0.7 + m / 400), 4 * rows.n + 5e4
    if rows.is_sparse:
        stored = rows.X.size / rows.n + 1
        per_row, per_block = 10 * stored + min(per_row, 2 * stored**2), per_block + 3e5
    # Tall data can afford a larger sample: as many rows as one pass pays for.
    paid_for = min(_one_pass(rows) / per_row / blocks, 100 * m)
    sample = int(min(rows.n, max(_FEWEST_ROWS, _ROWS_PER_COLUMN * m, paid_for)))
    cost = _in_passes(rows, blocks * (sample * per_row + per_block), blocks, m)
    return Plan(width, per_class, sample, 1 + cost)


def _one_pass(rows: Rows) -> float:
    K = rows.n_classes
    per_value = 0.5 + 0.25 * K if rows.is_sparse else 0.1 + 0.017 * K
    return rows.X.size * per_value + K * (2 * rows.n + 5 * rows.d) + 8e4


def _in_passes(rows: Rows, time: float, factors: int, order: int) -> float:
    """Add the time to factor the blocks. The cost is infinite if they need too much memory."""
    if factors * order**2 > max(_MEMORY_FLOOR, rows.X.size / 2):
        return inf
    return (time + factors * order**2 * (4 + order / 300)) / _one_pass(rows)
