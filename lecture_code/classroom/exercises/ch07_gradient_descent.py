"""The exercises of chapter 7."""

from functools import partial

import numpy as np
from numpy import log
from numpy.random import Generator

from ...descent import gradient_descent
from ...functions import aug
from ...inputs.arrays import Floats, Integers
from ...loss import loss_and_gradient
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import LABELLED, gradient


def _unpenalised(W: Floats, column: int) -> Floats:
    return W * (1 - np.eye(W.shape[1])[column])


def _train(X: Floats, y: Integers, step_size: float, steps: int, l2: float) -> Floats:
    return gradient_descent(X, y, step_size, steps, l2)[0]


def _with_faults(
    X: Floats,
    y: Integers,
    step_size: float,
    steps: int,
    l2: float,
    loss_weight: float = 1,
    intercept_penalty: float = 0,
    extra_steps: int = 0,
) -> Floats:
    W = np.zeros((y.max() + 1, X.shape[1] + 1))
    for _ in range(steps + extra_steps):
        penalty = l2 * W * np.r_[intercept_penalty, np.ones(X.shape[1])]
        W -= step_size * (loss_weight * gradient(W, X, y) + penalty)
    return W


def _problem(rng: Generator) -> Case:
    K, extra_rows = rng.integers(2, 5), draw.size(rng)
    y = rng.permutation(np.r_[np.arange(K), rng.integers(K, size=extra_rows)])
    return Case(
        X=draw.numbers(rng, len(y), int(rng.integers(1, 4)), largest=2),
        y=y,
        step_size=rng.integers(1, 6) / 10,
        steps=int(rng.integers(1, 5)),
        l2=rng.integers(5) / 10,
    )


_POINTS = {"X": [[-1.0], [1.0], [2.0]], "y": [0, 1, 1]}


EXERCISES: dict[str, Pencil | Code] = {
    "step_by_hand": Pencil(
        3 * np.power(1 - 0.25 * 2, [1, 2]),
        {say.UPHILL: [4.5, 6.75], "Work out the gradient again at the new point.": [1.5, 0]},
    ),
    "descent_step": Code(
        lambda W, X, y, step_size: W - step_size * gradient(W, X, y),
        [Case(**data, step_size=0.5) for data in LABELLED],
        [
            (lambda W, X, y, size: W + size * gradient(W, X, y), say.UPHILL),
            (lambda W, X, y, size: W - gradient(W, X, y), "The step size is missing."),
            (lambda W, X, y, size: W - size * len(y) * gradient(W, X, y), say.SUM_FOR_MEAN),
        ],
        random_case=lambda rng: Case(**draw.labelled(rng), step_size=rng.integers(1, 300) / 100),
        keeps_inputs=True,
    ),
    "penalty_gradient": Code(
        lambda W, l2: l2 * _unpenalised(W, 0),
        Case(W=[[1.0, 2.0], [3.0, 4.0]], l2=0.5),
        [
            (lambda W, l2: l2 * W, say.PENALISED_INTERCEPT),
            (lambda W, l2: l2 * W[:, 1:], "Keep W's shape, with zeros in column 0."),
            (lambda W, l2: l2 * _unpenalised(W.T, 0).T, "The intercepts are column 0, not row 0."),
            (
                lambda W, l2: l2 * _unpenalised(W, -1),
                "The intercepts are column 0, not the last.",
            ),
            (lambda W, l2: 2 * l2 * _unpenalised(W, 0), "The 2 from the square cancels the 1/2."),
        ],
        random_case=lambda rng: Case(W=draw.weights_and_rows(rng)["W"], l2=rng.integers(30) / 10),
    ),
    "narrow_valley": Pencil(
        [2 / 100, np.ceil(log(0.01) / log(1 - 0.01))],
        {
            "Steps up to twice that size overshoot, but still shrink u.": [0.01, 459],
            "Round the number of steps up.": [0.02, 458],
            "Steps are whole, so round up.": [0.02, 458.2],
        },
        tolerance=1e-6,
    ),
    "train": Code(
        _train,
        [
            Case(**_POINTS, step_size=1.0, steps=1, l2=0.0),
            Case(**_POINTS, step_size=0.5, steps=2, l2=0.0),
            Case(**_POINTS, step_size=0.5, steps=2, l2=0.5),
            Case(**_POINTS, step_size=0.1, steps=150, l2=0.0),
            Case(
                "The scores grow large here. Subtract each row's own largest, and clip nothing.",
                X=[[-300.0], [100.0], [200.0]],
                y=[0, 1, 2],
                step_size=1.0,
                steps=3,
                l2=0.0,
            ),
        ],
        [
            (partial(_with_faults, loss_weight=-1), "The errors are P - Y, not Y - P."),
            (lambda X, y, size, *rest: _with_faults(X, y, -size, *rest), say.UPHILL),
            (
                lambda X, y, size, steps, l2: _with_faults(X, y, size, steps, l2, len(X)),
                say.SUM_FOR_MEAN,
            ),
            (partial(_with_faults, intercept_penalty=1), say.PENALISED_INTERCEPT),
            (lambda X, y, size, steps, l2: _train(X, y, size, steps, 0), "The penalty is missing."),
            (
                lambda X, y, size, steps, l2: _train(X, y, size, steps, 2 * l2),
                "The penalty's gradient is l2 * W: the 2 from the square cancels the 1/2.",
            ),
            (
                lambda X, y, size, steps, l2: _train(X, y, size, steps, l2 / len(X)),
                "Only the loss is a mean. Do not divide the penalty by n.",
            ),
            (partial(_with_faults, extra_steps=1), "You take one step too many."),
            (partial(_with_faults, extra_steps=-1), "You take one step too few."),
            (lambda *given: np.roll(_train(*given), -1, axis=1), say.INTERCEPT_LAST),
        ],
        random_case=_problem,
        forbidden=[gradient_descent, loss_and_gradient, aug, *say.READY_MADE_SOFTMAX],
        parts=[
            lambda X, y, size, steps, l2: steps == 1,
            lambda X, y, size, steps, l2: steps == 2 and not l2,
            lambda X, y, size, steps, l2: X.min() > -10 and not l2,
            lambda X, y, size, steps, l2: X.min() < -10,  # large scores
            lambda X, y, size, steps, l2: l2 > 0,
        ],
    ),
}
