"""The solver's loop: step downhill until the certificate says that the gap is small enough."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from math import inf, log, ulp

import numpy as np

from ...inputs.arrays import Floats
from .certificate import proved_gap
from .dual import dual_point
from .hessian import Hessian
from .lbfgs import Lbfgs
from .line_search import line_search
from .objective import Objective, Point

# While classes are still separating, Newton's step leaves 1/e of the slope, so go further.
_NEWTON_FLATNESS = 1 / 4
# A run has stalled after this many iterations with no progress, or a quarter of all, if more.
_PATIENCE = 20
# L-BFGS gets a new preconditioner at iterations 0, 4, 8, 16, 24 and so on. That stops once the
# estimated gap is within this factor of the goal, since too few steps are left to repay it.
_REBUILD_EVERY = 8
_NEARLY_DONE = 300


class Stop(Enum):
    PROVED = auto()
    OUT_OF_ITERATIONS = auto()
    SEPARABLE = auto()
    #: This method is making too little progress. Another may do better.
    STALLED = auto()


def minimise(
    objective: Objective,
    W: Floats,
    tol: float,
    most_iterations: float,
    record: Callable[[float], bool],
) -> tuple[Floats, float, Stop]:
    """Descend from ``W``. Return the weights, their proved relative gap, and why it ended.

    Each iteration takes Newton's step on the objective's Newton columns, and a step of L-BFGS
    on the others. Either set may be empty. ``record`` takes each iteration's loss, and says
    whether another is allowed. After ``most_iterations`` iterations the run counts as stalled.
    """
    newton_columns = len(objective.basis.columns)
    restricted = objective.restricted(newton_columns + 1)
    lbfgs = Lbfgs(objective)
    progress = _Progress(tol)
    point = objective.at(W)
    previous = None
    predicted_decrease = inf if newton_columns else 0
    for iteration in count():
        may_go_on = record(point.loss)
        if _separates_the_classes(objective, point):
            return point.W, inf, Stop.SEPARABLE

        estimate = _gap_from_gradient(objective, point) + predicted_decrease
        has_stalled = progress.has_stalled(iteration, point.loss, estimate)
        is_last = has_stalled or point is previous or iteration >= most_iterations or not may_go_on
        goal = tol * point.loss
        if estimate <= goal or is_last:
            gap = _prove(objective, point, tol)
            if gap <= tol:
                return point.W, gap, Stop.PROVED
        if is_last:
            break

        previous = point
        if newton_columns < objective.rows.d:
            is_due = iteration % _REBUILD_EVERY == 0 or iteration == 4
            if iteration == 0 or (is_due and estimate > _NEARLY_DONE * goal):
                lbfgs.precondition(point)
            point = lbfgs.step(point)
        if newton_columns:
            point, predicted_decrease = _newton_step(objective, restricted, point)
    return point.W, gap, Stop.STALLED if may_go_on else Stop.OUT_OF_ITERATIONS


def _prove(objective: Objective, point: Point, tol: float) -> float:
    """Try the certificate that cancels the Newton columns' gradient, then the one that does not.

    The second needs no well-conditioned Hessian, but it does need T to be the identity.
    """
    entries, T, _ = objective.basis

    def cancelling(m: int) -> float:
        restricted = objective.restricted(m)
        Q, V = dual_point(restricted, point.P, point.W[entries[:m]])
        return proved_gap(objective, restricted, point, Q, V)

    gap = cancelling(len(entries))
    if gap > tol and np.count_nonzero(T) == len(T) > 1:
        gap = min(gap, cancelling(1))
    return gap


def _newton_step(objective: Objective, restricted: Objective, point: Point) -> tuple[Point, float]:
    """Also return the fall in the loss that the step predicts: g . H^-1 g / 2."""
    entries = objective.basis.entries
    direction = np.zeros_like(point.W)
    direction[entries] = Hessian(restricted, point.P).newton_step(point.gradient[entries])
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
