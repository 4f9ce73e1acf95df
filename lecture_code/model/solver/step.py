"""One step downhill: an L-BFGS direction, and a search along it."""

from math import inf
from typing import NamedTuple

import numpy as np
from scipy.linalg import get_blas_funcs

from ...inputs.arrays import Floats, Integers
from .gram import Solve
from .objective import Objective, Point

# Two losses this close, relatively, may differ by rounding alone. The slopes then decide.
_NOISE = 1e-6
# Wolfe's usual test: a step is long enough once the slope is down to this share.
_FLATTENED = 0.9
# While classes are still separating, Newton's step leaves 1/e of the slope. Go on to this.
_STRETCHED = 0.25
# A failed trial shortens the step up to tenfold, so this many span the range of real data.
_TRIALS = 50


class Secant(NamedTuple):
    """A past step, and the change in the gradient along it."""

    step: Floats
    change: Floats
    product: float


def secant(old: Point, new: Point, held: Integers) -> Secant:
    step, change = new.W - old.W, new.gradient - old.gradient
    step[held] = change[held] = 0
    return Secant(step, change, float(np.vdot(step, change)))


def direction(gradient: Floats, secants: list[Secant], solve: Solve, held: Integers) -> Floats:
    """Correct the step that ``solve`` suggests by what past steps showed of the curvature.

    The rows of W that are ``held`` do not move.
    """
    (axpy,) = get_blas_funcs(["axpy"], dtype=gradient.dtype)  # adds in place, in one sweep
    downhill, parts = -gradient, []
    downhill[held] = 0
    for step, change, product in reversed(secants):
        parts.append(np.vdot(step, downhill) / product)
        axpy(change.ravel(), downhill.ravel(), a=-parts[-1])
    result = np.ascontiguousarray(solve(downhill))
    if secants:
        _, change, product = secants[-1]
        result *= product / np.vdot(change, solve(change))
    for (step, change, product), part in zip(secants, reversed(parts), strict=True):
        axpy(step.ravel(), result.ravel(), a=part - np.vdot(change, result) / product)
    result[held] = 0
    return result


def line_search(
    objective: Objective, start: Point, step: Floats, stretch: bool
) -> tuple[Point, int]:
    """Return a lower point along ``step``, or else ``start``, and the passes that it took."""
    slope, noise = float(np.vdot(start.gradient, step)), _NOISE * start.loss
    # The loss cannot fall below 0, so a step that promises that has underrated the curvature.
    length = min(1, 2 * start.loss / -slope) if slope < 0 else 0
    best, too_short, too_long, passes = start, 0.0, inf, 0
    while slope < 0 and passes < _TRIALS:
        point, passes = objective.at(start.W + length * step), passes + 1
        new_slope, rise = float(np.vdot(point.gradient, step)), point.loss - best.loss
        if rise < -noise or (rise <= noise and new_slope < -_FLATTENED * slope):
            best, too_short = point, length
            if new_slope > (_STRETCHED if stretch else _FLATTENED) * slope:
                break
        else:
            too_long = length
        if too_long == inf:
            length *= 2.2
        elif too_short:
            length = (too_short + too_long) / 2
        else:  # to the bottom of the parabola through what is known, within limits
            drop = -slope * length
            length *= max(0.1, drop / (2 * (drop + rise))) if rise > 0 else 0.5
    return best, passes
