"""The solver's loop: step downhill until the certificate says that the gap is small enough."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from itertools import count
from math import inf, log, ulp

import numpy as np

from ...inputs.arrays import Floats
from .certificate import proved_gap
from .hessian import Hessian
from .lbfgs import Lbfgs
from .line_search import line_search
from .objective import Objective, Point

# While classes are still separating, Newton's step leaves 1/e of the derivative along it.
# This makes the line search go further.
_NEWTON_FLATNESS = 1 / 4
# A run has stalled after this many iterations with no progress, or a quarter of all, if more.
_PATIENCE = 20
# L-BFGS gets a new preconditioner at iterations 0, 4, 8, 16, 24 and so on. That stops once the
# estimated gap is within this factor of the goal, since too few steps are left to repay it.
_REBUILD_EVERY = 8
_NEARLY_DONE = 300


class Stop(Enum):
    PROVED = "proved"
    OUT_OF_ITERATIONS = "out of iterations"
    SEPARABLE = "separable"
    #: This method is making too little progress. Another may do better.
    STALLED = "stalled"


def minimise(
    objective: Objective,
    W: Floats,
    tol: float,
    most_iterations: float,
    record: Callable[[float], bool],
) -> tuple[Floats, float, Stop]:
    """Descend from ``W``. Return the weights, their proved relative gap, and why it ended.

    Each iteration takes a step of L-BFGS, and then one of Newton's method. The Newton columns,
    ``objective.basis.columns``, move only in the second, and the other columns only in the
    first. If either set is empty, its step is skipped. ``record`` takes each iteration's loss,
    and says whether another is allowed. The starting point counts as the first iteration.
    After ``most_iterations`` the run counts as stalled.
    """
    n_newton = len(objective.basis.columns)
    lbfgs = Lbfgs(objective)
    progress = _Progress(tol)
    point = objective.at(W)
    previous = None
    predicted_decrease = inf if n_newton else 0
    for iteration in count():
        may_go_on = record(point.loss)
        if _separates_the_classes(objective, point):
            return point.W, inf, Stop.SEPARABLE

        estimate = _gap_from_gradient(objective, point) + predicted_decrease
        has_stalled = progress.has_stalled(iteration, point.loss, estimate)
        is_last = has_stalled or point is previous or iteration >= most_iterations or not may_go_on
        goal = tol * point.loss
        if estimate <= goal or is_last:
            gap = proved_gap(objective, point)
            if gap <= tol:
                return point.W, gap, Stop.PROVED
        if is_last:
            break

        previous = point
        if n_newton < objective.rows.d:
            is_due = iteration % _REBUILD_EVERY == 0 or iteration == 4
            if iteration == 0 or (is_due and estimate > _NEARLY_DONE * goal):
                lbfgs.precondition(point, iteration)
            point = lbfgs.step(point)
        if n_newton:
            point, predicted_decrease = _newton_step(objective, point)
    return point.W, gap, Stop.STALLED if may_go_on else Stop.OUT_OF_ITERATIONS


def _newton_step(objective: Objective, point: Point) -> tuple[Point, float]:
    """Also return the fall in the loss that the step predicts: g . H^-1 g / 2."""
    entries = objective.basis.entries
    direction = np.zeros_like(point.W)
    hessian = Hessian(objective.restricted(), point.P)
    direction[entries] = hessian.newton_step(point.gradient[entries])
    predicted_decrease = -float(np.vdot(direction, point.gradient)) / 2
    return line_search(objective, point, direction, _NEWTON_FLATNESS), predicted_decrease


def _gap_from_gradient(objective: Objective, point: Point) -> float:
    """Return |G|^2 / (2 l2) for the columns of L-BFGS. The certificate will find about that."""
    G = np.delete(point.gradient, objective.basis.entries, axis=0)
    return float(np.vdot(G, G)) / (2 * objective.l2 + ulp(0))  # infinite at l2 = 0, unless G = 0


def _separates_the_classes(objective: Objective, point: Point) -> bool:
    """Under this loss every row is right, so with no penalty larger weights always do better."""
    return objective.l2 == 0 and point.loss < objective.sample_weight.min() * log(2)


@dataclass
class _Progress:
    """The last iteration that lowered the loss by a tenth of ``tol``, or halved the estimate."""

    tol: float
    iteration: int = 0
    loss: float = inf
    estimate: float = inf

    def has_stalled(self, iteration: int, loss: float, estimate: float) -> bool:
        if loss < self.loss * (1 - self.tol / 10) or estimate < self.estimate / 2:
            self.iteration = iteration
            self.loss = loss
            self.estimate = estimate
        return iteration - self.iteration > max(_PATIENCE, iteration / 4)
