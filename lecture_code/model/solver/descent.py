"""The choice of steps: L-BFGS with an ever better preconditioner, or Newton's method."""

from functools import cached_property
from math import inf

import numpy as np

from ...inputs.arrays import Integers
from .curvature import preconditioner
from .gram import Solve
from .newton import Newton
from .objective import Objective, Point
from .plans import Plan, newton_cost, outliers, plans
from .step import Secant, direction, line_search, secant

# If the exact Hessian costs no more passes than this, every step is Newton's.
_CHEAP_NEWTON = 5
# Otherwise Newton's method is the last resort, bought at the price of this many of its steps.
_NEWTON_STEPS = 4
# Between two steps of L-BFGS, outliers get up to this many steps, each of this many passes.
_MOST_FOR_OUTLIERS = 20
# More secants than this stop helping. Sparse data gets fewer: they must cost less than a pass.
_MOST_SECANTS = 20
# The latest secants outlive a preconditioner. They hold the scale of a good step.
_SECANTS_KEPT = 4
# L-BFGS needs a few steps to show what a preconditioner is worth.
_FEWEST_PASSES = 4


class Descent:
    """One run downhill. ``passes`` starts as the work already done, or as a loan.

    Curvature is bought only once the passes made would have paid for it, so an easy problem
    never buys a dear kind, and a hard one spends about half its time on it.
    """

    def __init__(self, objective: Objective, start: Point, passes: float) -> None:
        self.objective, self.point, self.passes = objective, start, passes
        #: The fall in the loss that the last step expected, and whether that step failed.
        self.gain, self.stuck = inf, False
        rows, cost = objective.rows, newton_cost(objective.rows, objective.rows.d)
        self._newton_price = 0 if cost <= _CHEAP_NEWTON else _NEWTON_STEPS * cost
        self._plans = plans(rows, objective.l2) if self._newton_price else []
        self._memory = min(_MOST_SECANTS, 2 + rows.X.size // (8 * rows.d))
        self._plan, self._built_at = Plan(), passes
        self._solve: Solve | None = None
        self._secants: list[Secant] = []

    def step(self, steps_left: float) -> None:
        """Move ``point``. ``steps_left`` is a guess at how many more steps the fit needs."""
        old = self.point
        if self._newton_price <= min(self.passes, _NEWTON_STEPS * steps_left):
            self.gain = self._newton_step(np.arange(self.objective.rows.d))
            self.stuck = self.point is old
            return
        step = direction(
            old.gradient, self._secants, self._refreshed(steps_left), self._outliers + 1
        )
        self.gain = -float(np.vdot(step, old.gradient)) / 2
        self.point, passes = line_search(self.objective, old, step, stretch=False)
        self.passes += passes
        # An outlier's loss is flat up to some weight, then a wall. L-BFGS cannot learn that.
        for _ in range(_MOST_FOR_OUTLIERS if len(self._outliers) else 0):
            if self._newton_step(self._outliers) < self.gain:
                break
        self.stuck = self.point is old and not self._secants
        if self.point is old:
            self._solve, self._secants = None, []
        elif (latest := secant(old, self.point, self._outliers + 1)).product > 0:
            self._secants = [*self._secants, latest][-self._memory :]

    def escalate(self) -> bool:
        """Borrow enough to buy the next better curvature, if there is any."""
        costs = [self._newton_price, *(plan.cost for plan in self._plans)]
        dearer = [cost for cost in costs if self.passes < cost < inf]
        self.passes, self._solve = min(dearer, default=self.passes), None
        return bool(dearer)

    @cached_property
    def _outliers(self) -> Integers:
        return outliers(self.objective.rows, self.objective.l2, _MOST_FOR_OUTLIERS)

    def _newton_step(self, columns: Integers) -> float:
        old, step = self.point, Newton(self.objective, self.point, columns).step()
        self.point, passes = line_search(self.objective, old, step, stretch=True)
        self.passes += passes
        return -float(np.vdot(step, old.gradient)) / 2 if self.point is not old else 0

    def _refreshed(self, steps_left: float) -> Solve:
        # L-BFGS slows as its preconditioner ages, so a fresh one saves about the steps forecast.
        worth = steps_left - 2 if self._solve else inf
        plan = next((p for p in self._plans if p.cost <= min(self.passes, worth)), None)
        paid_for = plan and self.passes - self._built_at >= max(_FEWEST_PASSES, plan.cost)
        if plan and (not self._solve or (paid_for and plan.cost >= self._plan.cost)):
            self._solve = None  # frees the old factors first
            self._solve = preconditioner(self.objective, self.point, plan)
            self._plan, self._built_at = plan, self.passes
            self._secants = self._secants[-_SECANTS_KEPT:]
        assert self._solve
        return self._solve
