"""Cross-entropy, its gradient, and a way to check any gradient."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, as_columns, as_floats, as_weights_and_rows, warns_of_a_double_softmax
from .functions import aug, log_softmax, softmax


@warns_of_a_double_softmax
def cross_entropy(scores: ArrayLike, y: ArrayLike) -> float:
    """Return the mean of -ln p over the rows, where p is the true class's probability.

    ``scores`` is (n, K), before softmax. ``y`` holds each row's true column.

    >>> cross_entropy([[0, 50], [0, 50]], [1, 0])
    25.0
    """
    log_p = log_softmax(scores)
    y = as_columns(y, log_p.shape)
    losses = -log_p[np.arange(len(y)), y]
    return float(losses.mean(dtype=np.float64))


def loss_and_gradient(
    W: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0.0
) -> tuple[float, Floats]:
    """Return the objective at ``W``, and its gradient, shaped like ``W``.

    ``W`` is (K, d + 1), intercepts first, and ``X`` is (n, d). The objective is the
    mean cross-entropy plus ``l2 / 2`` times the squared weights, without intercepts.

    >>> loss, gradient = loss_and_gradient(np.zeros((2, 2)), [[4.0]], [0])
    >>> round(loss, 4), gradient.tolist()
    (0.6931, [[-0.5, -2.0], [0.5, 2.0]])
    """
    W, X = as_weights_and_rows(W, X, l2)
    A = aug(X)
    scores = A @ W.T
    loss = cross_entropy(scores, y) + l2 / 2 * np.sum(W[:, 1:] ** 2)
    errors = softmax(scores)
    errors[np.arange(len(X)), as_columns(y, scores.shape)] -= 1  # P - Y
    gradient = errors.T @ A / len(X)
    gradient[:, 1:] += l2 * W[:, 1:]
    return float(loss), gradient


def numerical_gradient(f: Callable[[Floats], float], W: ArrayLike, h: float = 1e-6) -> Floats:
    """Estimate the gradient of ``f`` at ``W`` by nudging one entry at a time.

    >>> numerical_gradient(lambda w: np.sum(w**2), [1, 2]).round(6)
    array([2., 4.])
    """
    W = as_floats(W).astype(np.float64)  # float32 is too coarse for so small a nudge
    gradient = np.zeros_like(W)
    for index in np.ndindex(W.shape):
        nudge = np.zeros_like(W)
        nudge[index] = h
        gradient[index] = (f(W + nudge) - f(W - nudge)) / (2 * h)
    return gradient
