"""Mistakes that turn up in more than one exercise."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import mistakes
from ...functions import aug, sigmoid, softmax, subtract_max
from ..marking import Function

P0 = (
    "This is the p_0 mistake: the denominator is a sum of probabilities, or is missing. "
    "Divide by the sum of the exponentials."
)
SIGMOIDS = "These are normalised sigmoids. Softmax normalises the exponentials themselves."
RAW_SUM = "You divided by the sum of the raw scores. Divide by the sum of their exponentials."
WRONG_AXIS = "You worked along the wrong axis. A row is one example, so use axis=1."
KEEPDIMS = "The rows' sums or maxima were laid across the columns. Use keepdims=True."
ONE_SUM = "You took one sum for the whole batch. Each row needs its own sum."
ONE_MAXIMUM = (
    "One maximum for the whole batch lets a low row underflow. Subtract each row's own maximum."
)
OVERFLOW = "The exponential overflows here. Subtract the largest score first."
UNDERFLOW = "Every exponential underflows to 0 here. Subtract the largest score first."
LOG_OF_ZERO = (
    "A probability rounds to 0 here, and you take the log of 0 or clip it. "
    "Work out the logarithm from the scores, without forming the probability."
)
NO_INTERCEPT = "The intercept is missing. Use Aug(x), or add the weight at index 0."
INTERCEPT_LAST = "The intercept is misplaced. Aug puts the 1 in front, not at the end."
SUM_FOR_MEAN = "You took a sum in place of a mean. Divide by the number of rows."
UPHILL = "The sign is flipped: you stepped along the gradient. Descent subtracts it."
PENALISED_INTERCEPT = "You penalised the intercepts. Leave column 0 out of the penalty."

NOT_SOFTMAX: list[tuple[Function, str]] = [
    (mistakes.first_reading, P0),
    (mistakes.second_reading, P0),
    (lambda z: mistakes.first_reading(subtract_max(z)), P0),
    (lambda z: mistakes.second_reading(subtract_max(z)), P0),
    (lambda z: mistakes.mistaken_formula(z, np.ones_like(z)), P0),
    (mistakes.normalised_sigmoids, SIGMOIDS),
    (sigmoid, "These are separate sigmoids, with no common denominator."),
    (lambda z: z / z.sum(axis=-1, keepdims=True), RAW_SUM),
    (lambda z: np.exp(z) / z.sum(axis=-1, keepdims=True), RAW_SUM),
    (lambda z: np.exp(subtract_max(z)) / subtract_max(z).sum(axis=-1, keepdims=True), RAW_SUM),
    (lambda z: np.exp(z - z.sum(axis=-1, keepdims=True)), "Sum the exponentials, not the scores."),
    (lambda z: softmax(-z), "The sign is flipped: the largest score should win."),
    (lambda z: softmax(z, axis=0), WRONG_AXIS),
    (lambda z: softmax(subtract_max(z), axis=0), WRONG_AXIS),
    (lambda z: softmax(subtract_max(z, axis=0)), WRONG_AXIS),
    (lambda z: softmax(z.ravel()).reshape(z.shape), ONE_SUM),
    (lambda z: softmax(subtract_max(z).ravel()).reshape(z.shape), ONE_SUM),
    (lambda z: np.exp(z) / np.exp(z).sum(axis=-1), KEEPDIMS),
    (lambda z: np.exp(subtract_max(z)) / np.exp(subtract_max(z)).sum(axis=-1), KEEPDIMS),
    (lambda z: softmax(z - z.max(axis=-1)), KEEPDIMS),
]


def intercept_mistakes(finish: Callable[[Any], Any]) -> list[tuple[Function, str]]:
    """Wrong ways to get scores from (W, X), each followed by ``finish``."""
    return [
        (lambda W, X: finish(X @ W[..., 1:].T), NO_INTERCEPT),
        (lambda W, X: finish(X @ W[..., :-1].T), NO_INTERCEPT),
        (lambda W, X: finish(np.roll(aug(X), -1, axis=1) @ W.T), INTERCEPT_LAST),
    ]
