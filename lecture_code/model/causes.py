"""Why a fit was not proved, in the user's terms."""

import numpy as np

from .solver.minimise import Stop
from .solver.products import dense
from .solver.rows import Rows

# A value this many times its column's usual size is not a measurement.
_HUGE = 1e6
_MOST_NAMED = 4


def cause(stop: Stop, rows: Rows, names: list[object], l2: float, max_iter: int) -> str:
    if stop is Stop.SEPARABLE:
        return "the classes are separable, so l2=0 has no optimum. Use l2 > 0"
    if stop is Stop.OUT_OF_ITERATIONS:
        reason = f"it used all {max_iter} iterations. Raise max_iter or l2"
    elif l2 == 0:
        reason = (
            "with l2=0 there may be no optimum, as when a column sets some rows apart, "
            "or no single one, as when a column depends on others. Use l2 > 0"
        )
    else:
        reason = "rounding errors stopped its progress. Scale the columns, or raise tol or l2"
    if huge := _huge_values(rows, names):
        reason += f". Some values dwarf the rest: {huge}. If they mean 'no data', fill or drop them"
    return reason


def _huge_values(rows: Rows, names: list[object]) -> str:
    found = []
    for j in np.argsort(-rows.stats.max_abs, kind="stable")[:_MOST_NAMED]:
        column = dense(rows.X[:, [j]]).ravel()
        sizes = np.abs(column[column != 0], dtype=float)
        if sizes.size and sizes.max() > _HUGE * np.quantile(sizes, 1 / 10):
            found.append(f"{column[np.abs(column).argmax()]:g} in column {names[j]!r}")
    return ", ".join(found)
