"""scikit-learn and PyTorch, each stopped from outside on first coming within the gap.

No setting of a peer's own tolerance could stop it sooner.
"""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss

from lecture_code._arrays import Floats

from .problems import Problem

GAP = 1e-4
# Past this many multiplications for one Hessian, newton-cholesky cannot be the fastest.
_LARGEST_HESSIAN = 2e11


class StopError(Exception):
    pass


class Watch:
    """Follows a peer's loss. The clock stops while a claim is checked in float64."""

    def __init__(self, problem: Problem, optimum: float, deadline: float) -> None:
        self.problem, self.optimum, self.deadline = problem, optimum, deadline
        self.trace: list[tuple[float, float]] = []
        self.reached = False
        self.start = time.perf_counter()

    @property
    def seconds(self) -> float:
        return self.trace[-1][0]

    def see(self, loss: float, weights: Callable[[], Floats]) -> None:
        elapsed = time.perf_counter() - self.start
        self.trace.append((elapsed, loss / self.optimum - 1))
        if loss <= self.optimum * (1 + GAP):
            self.reached = self.problem.objective(weights()) <= self.optimum * (1 + GAP)
            self.start = time.perf_counter() - elapsed
        if self.reached or elapsed > self.deadline:
            raise StopError


def logistic_regression(problem: Problem, **settings: Any) -> LogisticRegression:
    C = (2 if problem.n_classes == 2 else 1) / (problem.l2 * len(problem.y))
    return LogisticRegression(C=C, **settings)


def as_weights(rows: Floats) -> Floats:
    """Turn scikit-learn's rows, intercept last and only one for two classes, into W."""
    W = np.roll(rows, 1, axis=1)
    return np.vstack([-W / 2, W / 2]) if len(W) == 1 else W


def _scikit_learn(solver: str, X: Floats, watch: Watch) -> None:
    def watched(name: str) -> Any:
        original = getattr(LinearModelLoss, name)

        def method(self: Any, coef: Floats, *args: Any, **kwargs: Any) -> Any:
            result = original(self, coef, *args, **kwargs)
            loss = result[0] if isinstance(result, tuple) else result
            watch.see(loss, lambda: as_weights(coef.reshape(-1, X.shape[1] + 1, order="F")))
            return result

        return patch.object(LinearModelLoss, name, method)

    model = logistic_regression(watch.problem, solver=solver, tol=1e-14, max_iter=100_000)
    with watched("loss"), watched("loss_gradient"):
        watch.start = time.perf_counter()
        model.fit(X, watch.problem.y)


def _pytorch(history: int, X: Floats, watch: Watch) -> None:
    import torch

    rows, y, K = torch.from_numpy(X), torch.from_numpy(watch.problem.y), watch.problem.n_classes
    torch.optim.LBFGS([torch.zeros(1)]).zero_grad()  # the first use imports much more
    watch.start = time.perf_counter()
    slopes = torch.zeros(K, X.shape[1], dtype=rows.dtype, requires_grad=True)
    intercepts = torch.zeros(K, dtype=rows.dtype, requires_grad=True)
    optimiser = torch.optim.LBFGS(
        [slopes, intercepts],
        max_iter=100_000,
        history_size=history,
        tolerance_grad=0,
        tolerance_change=0,
        line_search_fn="strong_wolfe",
    )

    def closure() -> Any:
        optimiser.zero_grad()
        loss = torch.nn.functional.cross_entropy(torch.addmm(intercepts, rows, slopes.T), y)
        loss = loss + watch.problem.l2 / 2 * slopes.square().sum()
        watch.see(loss.item(), lambda: torch.column_stack([intercepts, slopes]).detach().numpy())
        loss.backward()
        return loss

    optimiser.step(closure)


def peers(problem: Problem) -> Iterator[tuple[str, Callable[[Floats, Watch], None]]]:
    yield "newton-cg", partial(_scikit_learn, "newton-cg")
    n, d = problem.X.shape
    size = (d + 1) * (problem.n_classes if problem.n_classes > 2 else 1)
    if (n + size) * size**2 <= _LARGEST_HESSIAN:
        yield "newton-cholesky", partial(_scikit_learn, "newton-cholesky")
    yield "PyTorch, history 100", partial(_pytorch, 100)
    yield "PyTorch, history 10", partial(_pytorch, 10)
    yield "lbfgs", partial(_scikit_learn, "lbfgs")


def race(
    peer: Callable[[Floats, Watch], None], problem: Problem, optimum: float, deadline: float
) -> Watch:
    """Return the peer's best run. It gets float64 if the job is small or float32 stalls."""
    runs: list[Watch] = []
    for dtype in (np.float32, np.float64):
        X: Floats = problem.X.astype(dtype)
        time.sleep(0.2)
        spent = 0.0
        while spent < 0.7:
            runs.append(Watch(problem, optimum, deadline))
            with warnings.catch_warnings(action="ignore"), suppress(StopError):
                peer(X, runs[-1])
            spent += runs[-1].seconds + 0.02
        if X.size > 5e6 and (runs[-1].reached or runs[-1].seconds > deadline):
            break
    return min(runs, key=lambda run: (not run.reached, run.seconds))
