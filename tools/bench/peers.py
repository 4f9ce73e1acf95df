"""scikit-learn and PyTorch, each stopped from outside on first coming within the gap.

No setting of a peer's own tolerance could stop it sooner. sag and saga cannot be watched,
so they are given the fewest epochs that suffice.
"""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss

from lecture_code.inputs.arrays import Floats
from lecture_code.model.solver.products import Matrix

from .problems import Problem

GAP = 1e-4
# Past this many multiplications for one Hessian, newton-cholesky cannot be the fastest.
_LARGEST_HESSIAN = 2e11
_LONGEST_REFERENCE = 40


class StopError(Exception):
    pass


class Watch:
    """Follows a peer's loss. The clock stops while a claim is checked in float64."""

    def __init__(self, problem: Problem, optimum: float, deadline: float) -> None:
        self.problem, self.optimum, self.deadline = problem, optimum, deadline
        self.trace: list[tuple[float, float]] = []
        self.reached, self.lowest = False, np.inf
        self.start = time.perf_counter()

    @property
    def seconds(self) -> float:
        return self.trace[-1][0]

    def see(self, loss: float, weights: Callable[[], Floats]) -> None:
        elapsed = time.perf_counter() - self.start
        self.lowest = min(self.lowest, loss)
        self.trace.append((elapsed, loss / self.optimum - 1 if self.optimum else np.inf))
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


def _scikit_learn(solver: str, X: Matrix, watch: Watch, tol: float = 1e-14) -> None:
    def watched(name: str) -> Any:
        original = getattr(LinearModelLoss, name)

        def method(self: Any, coef: Floats, *args: Any, **kwargs: Any) -> Any:
            result = original(self, coef, *args, **kwargs)
            loss = result[0] if isinstance(result, tuple) else result
            watch.see(loss, lambda: as_weights(coef.reshape(-1, X.shape[1] + 1, order="F")))
            return result

        return patch.object(LinearModelLoss, name, method)

    model = logistic_regression(watch.problem, solver=solver, tol=tol, max_iter=100_000)
    with watched("loss"), watched("loss_gradient"):
        watch.start = time.perf_counter()
        model.fit(X, watch.problem.y)


def _stochastic(solver: str, X: Matrix, watch: Watch) -> None:
    """Double the epochs until they suffice, then bisect. Only the last good fit is timed."""
    too_few, enough, epochs = 0, None, 1
    while epochs > too_few and epochs != enough:
        model = logistic_regression(
            watch.problem, solver=solver, tol=0, max_iter=epochs, random_state=0
        )
        start = time.perf_counter()
        model.fit(X, watch.problem.y)
        seconds = time.perf_counter() - start
        W = as_weights(np.column_stack([model.coef_, model.intercept_]))
        gap = watch.problem.objective(W) / watch.optimum - 1
        if gap <= GAP or not enough:
            watch.trace.append((seconds, gap))
        too_few, enough = (too_few, epochs) if gap <= GAP else (epochs, enough)
        in_time = min(2 * epochs, int(epochs * watch.deadline / seconds))
        epochs = (too_few + enough) // 2 if enough else in_time
    watch.reached = bool(enough)


def _sparse_product(X: Matrix) -> Callable[[Any], Any]:
    """PyTorch's own would transpose X again for every gradient."""
    import torch

    rows, columns = (
        torch.sparse_csr_tensor(M.indptr, M.indices, M.data, M.shape) for M in (X, X.T.tocsr())
    )

    class Product(torch.autograd.Function):
        @staticmethod
        def forward(ctx: Any, slopes: Any) -> Any:
            return rows @ slopes.T.contiguous()

        @staticmethod
        def backward(ctx: Any, *errors: Any) -> Any:
            return (columns @ errors[0]).T

    return Product.apply


def _pytorch(history: int, X: Matrix, watch: Watch) -> None:
    import torch

    y, K = torch.from_numpy(watch.problem.y), watch.problem.n_classes
    dtype = getattr(torch, X.dtype.name)
    torch.optim.LBFGS([torch.zeros(1)]).zero_grad()  # the first use imports much more
    watch.start = time.perf_counter()
    product = _sparse_product(X) if sparse.issparse(X) else None
    rows: Any = None if product else torch.from_numpy(X)
    slopes = torch.zeros(K, X.shape[1], dtype=dtype, requires_grad=True)
    intercepts = torch.zeros(K, dtype=dtype, requires_grad=True)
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
        scores = (
            product(slopes) + intercepts if product else torch.addmm(intercepts, rows, slopes.T)
        )
        loss = torch.nn.functional.cross_entropy(scores, y)
        loss = loss + watch.problem.l2 / 2 * slopes.square().sum()
        watch.see(loss.item(), lambda: torch.column_stack([intercepts, slopes]).detach().numpy())
        loss.backward()
        return loss

    optimiser.step(closure)


def peers(problem: Problem) -> Iterator[tuple[str, Callable[[Matrix, Watch], None]]]:
    yield "PyTorch, history 100", partial(_pytorch, 100)
    yield "newton-cg", partial(_scikit_learn, "newton-cg")
    n, d = problem.X.shape
    size = (d + 1) * (problem.n_classes if problem.n_classes > 2 else 1)
    if (n + size) * size**2 <= _LARGEST_HESSIAN:
        yield "newton-cholesky", partial(_scikit_learn, "newton-cholesky")
    yield "PyTorch, history 10", partial(_pytorch, 10)
    yield "lbfgs", partial(_scikit_learn, "lbfgs")
    yield "sag", partial(_stochastic, "sag")
    yield "saga", partial(_stochastic, "saga")


def reference_optimum(problem: Problem) -> float:
    """Run scikit-learn's newton-cg in float64, from zero, until it stalls or time is up."""
    watch = Watch(problem, optimum=0, deadline=_LONGEST_REFERENCE)
    with warnings.catch_warnings(action="ignore"), suppress(StopError):
        _scikit_learn("newton-cg", problem.X.astype(np.float64), watch, tol=1e-8)
    return watch.lowest


def race(
    peer: Callable[[Matrix, Watch], None], problem: Problem, optimum: float, deadline: float
) -> Watch:
    """Return the peer's best run. It gets float64 if the job is small or float32 stalls."""
    runs: list[Watch] = []
    for dtype in (np.float32, np.float64):
        X: Matrix = problem.X.astype(dtype)
        time.sleep(0.2)
        start = time.perf_counter()
        while time.perf_counter() - start < 0.7:
            runs.append(Watch(problem, optimum, deadline))
            with warnings.catch_warnings(action="ignore"), suppress(StopError):
                peer(X, runs[-1])
        if X.size > 5e6 and (runs[-1].reached or runs[-1].seconds > deadline / 2):
            break
    return min(runs, key=lambda run: (not run.reached, run.seconds))
