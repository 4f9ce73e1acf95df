"""L-BFGS whose first guess at the inverse Hessian improves as the fit goes on."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from math import inf, log

import numpy as np

from .._arrays import Floats
from .curvature import Curvature, Detail, Solve
from .objective import Objective, Point

_REMEMBERED_STEPS = 10
# An estimate of the gap must be this many times under the tolerance.
_SAFETY = 5
# The same for a single estimate, which one confident row's curvature can hide a gain from.
_TAIL_SAFETY = 100
# Passes to make with a preconditioner, for each pass that a new one would cost.
_PATIENCE = 1.25
_FEWEST_PASSES = 5
_FLOAT32_PATIENCE = 30
_FIRST_DAMPING = 0.2
# A preconditioner that costs no more passes than this is built without a second thought.
_CHEAP = 3


class Descent:
    """One run of L-BFGS on one objective.

    A better preconditioner is built once the passes already made would have paid for it,
    so an easy problem never pays for a dear one. ``credit`` is a head start, in passes,
    and ``losses`` are those of a run that this one continues.
    """

    def __init__(
        self,
        objective: Objective,
        start: Point,
        tol: float,
        credit: float,
        losses: Sequence[float] = (),
    ) -> None:
        self.point = start
        #: Whether rounding errors, and not the optimum, ended the run.
        self.stuck = False
        self._objective, self._tol, self._credit = objective, tol, credit
        self._curvature = Curvature(objective)
        self._pairs: deque[tuple[Floats, Floats, float]] = deque(maxlen=_REMEMBERED_STEPS)
        self._gains = [before - after for before, after in pairwise(losses)]
        self._passes = self._built_at = 0
        self._damping = _FIRST_DAMPING
        self._solve: Solve | None = None
        self._detail = Detail.DIAGONAL

    def has_finished(self) -> bool:
        """Plan the next step, and say whether the run is over: converged, or ``stuck``."""
        self.stuck |= self.point.loss < self._objective.smallest_loss
        # One class's block can be flat for a while; the other kinds show a fault of the data.
        patience = _FLOAT32_PATIENCE * (20 if self._detail == Detail.PER_CLASS else 1)
        self.stuck |= self._needs_float64 and self._passes > patience
        if self.stuck:
            return True
        self._plan()
        if not self._looks_converged(-self._slope / 2):
            return False
        if not self._is_newton_step and _TAIL_SAFETY * self._gain_in_rare_columns() > self._target:
            return False
        if self._second_opinion_agrees():
            return True
        if self._affordable() > Detail.DIAGONAL and self._damping > _FIRST_DAMPING / 1e6:
            self._damping, self._solve = self._damping / 10, None
            self._plan()
        return False

    def step(self) -> None:
        """Go along the planned direction, backing up until the loss falls."""
        old, length = self.point, 1.0
        noise = self._objective.rounding * old.loss
        for _ in range(40):
            new = self._objective.at(old.V + length * self._planned)
            self._passes += 1
            if new.loss <= old.loss + 1e-4 * length * self._slope + noise:
                break
            excess = new.loss - old.loss - length * self._slope
            length *= min(0.5, max(0.1, -self._slope * length / (2 * excess + 1e-300)))
        else:
            self.stuck = True
            return
        # While classes are still separating, Newton's step falls well short.
        undershot = np.vdot(new.gradient, self._planned) < self._slope / 4
        if self._detail == Detail.EXACT and length == 1 and undershot:
            new = min(new, self._objective.at(old.V + 2.2 * self._planned), key=lambda p: p.loss)
        step, change = new.V - old.V, new.gradient - old.gradient
        product = float(np.vdot(step, change))
        if product > 1e-6 * noise:
            self._pairs.append((step, change, product))
        self._gains.append(old.loss - new.loss)
        self.point = new
        self.stuck = (
            self._passes >= 10 and len(self._gains) >= 10 and sum(self._gains[-10:]) <= noise
        )

    def _plan(self) -> None:
        self._refresh_preconditioner()
        self._planned = self._direction()
        self._slope = float(np.vdot(self._planned, self.point.gradient))

    @property
    def _target(self) -> float:
        return self._tol * self.point.loss

    def _affordable(self) -> Detail:
        budget = self._credit + self._passes
        return max(detail for detail, cost in self._curvature.costs.items() if cost <= budget)

    def _passes_left(self) -> float:
        """Extrapolate the last gains to the tolerance."""
        if len(self._gains) < 2 or not 0 < self._gains[-1] < self._gains[-2] / 2:
            return inf
        rate = log(self._gains[-2] / self._gains[-1])
        return log(self._gains[-1] / self._target) / rate + 1

    def _refresh_preconditioner(self) -> None:
        detail = self._affordable()
        cost = self._curvature.costs[detail]
        # Only a hard problem lasts until a dear exact Hessian is paid for, and it needs several.
        patience = _PATIENCE / 8 if detail == Detail.EXACT else _PATIENCE
        stale = self._passes - self._built_at + 1 >= max(patience * cost, _FEWEST_PASSES)
        worthwhile = (stale or detail > self._detail) and 0 < cost < 2 * self._passes_left()
        newton = detail == Detail.EXACT and cost <= _CHEAP
        if self._solve is None or newton or worthwhile:
            self._solve = None  # frees the old factors first
            self._solve = self._curvature.build(detail, self.point, self._damping)
            self._detail, self._built_at = detail, self._passes
            self._pairs.clear()

    def _direction(self) -> Floats:
        """The two-loop recursion, with each direction centred over the classes."""
        assert self._solve is not None
        downhill, shares = -self.point.gradient, []
        for step, change, product in reversed(self._pairs):
            shares.append(np.vdot(step, downhill) / product)
            downhill -= shares[-1] * change
        direction = self._solve(downhill)
        direction -= direction.sum(axis=0) / len(direction)
        if self._pairs:
            _, change, product = self._pairs[-1]
            direction *= product / np.vdot(change, self._solve(change))
        for (step, change, product), share in zip(self._pairs, reversed(shares), strict=True):
            direction += (share - np.vdot(change, direction) / product) * step
        return direction

    @property
    def _needs_float64(self) -> bool:
        return self._curvature.lost_in_rounding and self._objective.rows.dtype == np.float32

    @property
    def _is_newton_step(self) -> bool:
        return self._detail == Detail.EXACT and self._built_at == self._passes

    def _looks_converged(self, predicted_gain: float) -> bool:
        if not _SAFETY * predicted_gain < self._target:
            return False
        if self._is_newton_step:
            return _SAFETY * _TAIL_SAFETY * predicted_gain < self._target
        # A slow fit gains little in each step but much in many, so look back a quarter.
        window = max(3, len(self._gains) // 4)
        settled = len(self._gains) >= window and sum(self._gains[-window:]) < self._target / 2
        last = [-1, -1, -1, *self._gains][-3:]
        plunging = 0 <= 16 * last[2] < 4 * last[1] < last[0] and last[2] < self._target / 2
        # In a long, erratic run, three such gains can come by chance.
        return (
            settled or (plunging and len(self._gains) < 25) or predicted_gain < 1e-4 * self._target
        )

    def _gain_in_rare_columns(self) -> float:
        """Estimate the best gain from moving by 1 the score of a row that dominates a column.

        There the loss is a long exponential tail, which a quadratic model underrates.
        """
        objective = self._objective
        rare = objective.rare_columns
        pull, ridge = np.abs(self.point.gradient[:, rare]), objective.ridge[rare]
        distance = pull / np.maximum(pull * objective.reach[rare], 2 * ridge + 1e-300)
        return float(np.max(pull * distance, initial=0))

    def _second_opinion_agrees(self) -> bool:
        """Look for a gap between nearly equal columns, which damping and diagonals hide."""
        gradient, ridge = self.point.gradient, self._objective.ridge
        # The penalty alone bounds what moving the slopes can still gain.
        if ridge[1:].all() and np.sum(gradient[:, 1:] ** 2 / ridge[1:]) / 2 < self._target:
            return True
        if not self._is_newton_step:
            if self._affordable() == Detail.DIAGONAL:
                return False
            cheap = [d for d, cost in self._curvature.costs.items() if cost <= _CHEAP / 2]
            solve = self._curvature.build(max(Detail.SHARED, *cheap), self.point, damping=0)
            if _SAFETY * np.vdot(gradient, solve(gradient)) / 2 > self._target:
                return False
        self.stuck = self._needs_float64
        return True
