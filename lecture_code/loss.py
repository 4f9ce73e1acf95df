"""Cross-entropy, its gradient, and a way to check any gradient."""

from collections.abc import Callable

import numpy as np

from .functions import aug, log_softmax, softmax
from .inputs import decorators
from .inputs.arrays import Floats
from .inputs.decorators import Array, checked


@decorators.warns_of_a_double_softmax
@checked(decorators.scores_and_labels)
def cross_entropy(scores: Array, y: Array) -> float:
    """Return the mean of -ln p, where p is the true class's probability.

    ``scores`` is (n, K), before softmax. ``y`` holds each row's true column.

    >>> cross_entropy([[0, 50], [0, 50]], [1, 0])
    25.0
    """
    log_P = log_softmax(scores)
    losses = -log_P[np.arange(len(y)), y]  # row i, column y[i]
    return float(losses.mean(dtype=float))


@checked(decorators.weights_and_examples)
def loss_and_gradient(W: Array, X: Array, y: Array, l2: float = 0.0) -> tuple[float, Floats]:
    """Return the objective at W, and its gradient, shaped like W.

    ``W`` is (K, d + 1), intercepts first, and ``X`` is (n, d). The objective is the
    mean cross-entropy plus ``l2 / 2`` times the squared weights, without intercepts.

    >>> loss, gradient = loss_and_gradient(np.zeros((2, 2)), [[4.0]], [0])
    >>> round(loss, 4), gradient.tolist()
    (0.6931, [[-0.5, -2.0], [0.5, 2.0]])
    """
    n, K = len(X), len(W)
    A = aug(X)
    S = A @ W.T
    P = softmax(S)
    Y = y[:, None] == np.arange(K)  # one-hot: Y[i, k] is 1 if y[i] is k
    loss = cross_entropy(S, y) + l2 / 2 * np.sum(W[:, 1:] ** 2)
    gradient = (P - Y).T @ A / n
    gradient[:, 1:] += l2 * W[:, 1:]
    return float(loss), gradient


@checked(decorators.weights_in_float64)
def numerical_gradient(f: Callable[[Floats], float], W: Array, h: float = 1e-6) -> Floats:
    """Estimate the gradient of f at W by nudging one entry at a time.

    >>> numerical_gradient(lambda w: np.sum(w**2), [1, 2]).round(6)
    array([2., 4.])
    """
    gradient = np.zeros_like(W)
    for index in np.ndindex(W.shape):
        nudge = np.zeros_like(W)
        nudge[index] = h
        gradient[index] = (f(W + nudge) - f(W - nudge)) / (2 * h)
    return gradient
