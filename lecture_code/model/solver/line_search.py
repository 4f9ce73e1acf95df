"""How far to go along a direction."""

from math import inf

import numpy as np

from ...inputs.arrays import Floats
from .objective import Objective, Point

# Two losses this close, relatively, may differ by rounding alone.
_LOSS_NOISE = 1e-6
# Each trial can shorten the step threefold, so this many span the range of real data.
_MOST_TRIALS = 60


def line_search(objective: Objective, start: Point, direction: Floats, flatness: float) -> Point:
    """Return a lower point ``start.W + t * direction``, or ``start`` if none is found.

    t is doubled or bisected until Wolfe's conditions hold (Nocedal and Wright, section 3.1):
    the loss is lower, and at most ``flatness`` of the slope is left. Where losses are too close
    to compare, the slope alone decides, so the loss may rise by a rounding error
    (Hager and Zhang's approximate Wolfe conditions, 2005).
    """
    slope = float(np.vdot(start.gradient, direction))
    if not slope < 0:
        return start
    noise = _LOSS_NOISE * start.loss
    best = start
    too_short = 0.0
    too_long = inf
    t = min(1, 2 * start.loss / -slope)  # a longer step would promise a loss below 0
    for _ in range(_MOST_TRIALS):
        point = objective.at(start.W + t * direction)
        slope_left = float(np.vdot(point.gradient, direction)) / slope
        rise = point.loss - best.loss
        if rise < -noise or (rise <= noise and slope_left > -flatness):
            best = point
            too_short = t
            if slope_left < flatness:
                break
        else:
            too_long = t
        if too_long == inf:
            t *= 2
        else:
            t = (too_short + too_long) / 2 if too_short else t / 3
    return best
