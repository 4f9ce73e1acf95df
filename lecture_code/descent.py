"""Gradient descent in its two plain forms. ``SoftmaxRegression`` uses a faster method."""

import numpy as np

from .inputs.arrays import Floats
from .inputs.decorators import Array, blames_overflow_on_step_size, checked, examples_and_positive
from .loss import loss_and_gradient


@checked(examples_and_positive("step_size", "steps"))
@blames_overflow_on_step_size
def gradient_descent(
    X: Array, y: Array, step_size: float, steps: int, l2: float = 0.0
) -> tuple[Floats, list[float]]:
    """Walk downhill from W = 0. Return W, and the objective before each step.

    ``y`` holds column numbers, from 0 to K - 1.

    >>> W, losses = gradient_descent([[-1], [1]], [0, 1], step_size=1, steps=2)
    >>> np.round(losses, 3)
    array([0.693, 0.313])
    """
    K, d = y.max() + 1, X.shape[1]
    W = np.zeros((K, d + 1), X.dtype)
    losses = []
    for _ in range(steps):
        loss, gradient = loss_and_gradient(W, X, y, l2)
        W -= step_size * gradient
        losses.append(loss)
    return W, losses


@checked(examples_and_positive("step_size", "epochs", "batch_size"))
@blames_overflow_on_step_size
def minibatch_descent(
    X: Array,
    y: Array,
    step_size: float,
    epochs: int,
    batch_size: int = 100,
    l2: float = 0.0,
    seed: int = 0,
) -> tuple[Floats, list[float]]:
    """Step once for each shuffled batch. Return W, and their objectives.

    >>> X, y = [[-1], [1]], [0, 1]
    >>> W, losses = minibatch_descent(X, y, 1, epochs=3, batch_size=1)
    >>> len(losses)
    6
    """
    K, d = y.max() + 1, X.shape[1]
    W = np.zeros((K, d + 1), X.dtype)
    rng, losses = np.random.default_rng(seed), []
    for _ in range(epochs):
        order = rng.permutation(len(X))
        for start in range(0, len(X), batch_size):
            batch = order[start : start + batch_size]
            loss, gradient = loss_and_gradient(W, X[batch], y[batch], l2)
            W -= step_size * gradient
            losses.append(loss)
    return W, losses
