"""Descend until the gap is proved, or until it is clear that it will not be."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import count
from math import inf, log

import numpy as np

from ...inputs.arrays import Floats, Integers
from .certificate import proved_gap
from .descent import Descent
from .newton import Newton
from .plans import affordable

#: Takes an iteration's loss, and says whether another iteration is allowed.
Record = Callable[[float], bool]

# Past this ratio of its mean square to l2, a column's gradient would take long to bring as
# near to 0 as the penalty needs, so the proof cancels it with a Newton step.
_BARELY_PENALISED = 1e8
# That step may cost as many passes as were made, and this many more.
_LOAN = 5
# A gain this far below the loss means a gradient within rounding of 0: always try the proof.
_NO_GAIN = 1e-24
# Iterations without progress before giving up, or a quarter of the run if that is more.
_PATIENCE = 20
# L-BFGS is erratic, so its pace is judged over this many steps.
_PACE_WINDOW = 6


class Stop(Enum):
    PROVED = auto()
    OUT_OF_ITERATIONS = auto()
    SEPARABLE = auto()
    UNBOUNDED = auto()
    ROUNDING = auto()


def finish(descent: Descent, shift: Floats, tol: float, record: Record) -> tuple[float, Stop]:
    """Return the proved gap and why the descent ended. Nothing but the proof says PROVED."""
    objective, forecasts = descent.objective, [inf]
    # Under this loss every row is classified rightly, so larger weights always do better.
    separated = objective.shares.min() * log(2) if objective.l2 == 0 else 0
    retry_below, progress_at, loss_then, gain_then = inf, 0, inf, inf
    for iteration in count():
        loss, gain, stop = descent.point.loss, descent.gain, None
        if loss < loss_then * (1 - tol / 10) or 0 < gain < gain_then / 2:
            progress_at, loss_then, gain_then = iteration, loss, gain
        if descent.stuck or iteration - progress_at > max(_PATIENCE, iteration / 4):
            progress_at, forecasts = iteration, [inf]
            if objective.dtype == np.float32 or not descent.escalate():
                stop = Stop.ROUNDING if objective.l2 else Stop.UNBOUNDED
        if not record(loss):
            stop = Stop.OUT_OF_ITERATIONS
        if loss < separated:
            return inf, Stop.SEPARABLE

        forecast, free = _forecast(descent, tol)
        if stop or ((forecast <= tol or gain < _NO_GAIN * loss) and gain <= retry_below):
            Q = Newton(objective, descent.point, free).probabilities()
            if (gap := proved_gap(objective, descent.point, Q, shift)) <= tol:
                return gap, Stop.PROVED
            retry_below = gain / 2
        if stop:
            break
        forecasts = [*forecasts[-_PACE_WINDOW:], min(forecast, forecasts[-1])]
        descent.step(_steps_left(forecasts, tol))
    assert stop
    return gap, stop


def _forecast(descent: Descent, tol: float) -> tuple[float, Integers]:
    """Guess the gap that a proof would give, at no cost, and choose its free columns."""
    objective, point = descent.objective, descent.point
    rows, slopes = objective.rows, point.gradient[1:]

    def penalty_term(G: Floats) -> float:
        size = float(np.vdot(G, G))
        return size / (2 * objective.l2 * point.loss) if objective.l2 else size and inf

    plain = penalty_term(slopes)
    if plain <= tol or objective.dtype == np.float32 or descent.gain > tol * point.loss:
        return plain, np.arange(0)
    least = _BARELY_PENALISED * objective.l2 * rows.n
    free = affordable(rows, rows.survey.squares, least, _LOAN + descent.passes)
    return penalty_term(np.delete(slopes, free, axis=0)), free


def _steps_left(forecasts: list[float], tol: float) -> float:
    known = [forecast for forecast in forecasts if forecast < inf]
    if not known or not tol < known[-1] < known[0]:
        return inf
    return (len(known) - 1) * log(known[-1] / tol) / log(known[0] / known[-1])
