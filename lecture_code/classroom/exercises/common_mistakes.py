"""Mistakes that turn up in more than one exercise.

Each piece of advice is enough to mend the answers that it fits.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import mistakes
from ...functions import aug, log_softmax, sigmoid, softmax, subtract_max
from ..marking import Function

NO_DENOMINATOR = (
    "The denominator is wrong or missing. Divide each exponential by the sum of the exponentials."
)
P0 = (
    "This is the p_0 mistake: the denominator is a sum of probabilities, or is missing. "
    "Divide by the sum of the exponentials."
)
SIGMOIDS = "These are normalised sigmoids. Softmax normalises the exponentials themselves."
NO_EXPONENTIALS = "You divided the raw scores by their sum. Exponentiate them first."
RAW_SUM = "You divided by the sum of the raw scores. Divide by the sum of their exponentials."
WRONG_AXIS = "You worked along the wrong axis. A row is one example, so use axis=1."
ROWS = (
    "You worked along the wrong axis. A row is one example, so take sums and maxima "
    "with axis=1, keepdims=True."
)
KEEPDIMS = "The rows' sums or maxima were laid across the columns. Use keepdims=True."
ONE_SUM = "You took one sum for the whole batch. Each row needs its own sum."
PERCENTAGES = "Give shares between 0 and 1, not percentages."
NATURAL_LOG = "Use the natural logarithm, with base e, and not base 10 or base 2."
NO_INTERCEPT = "The intercept is missing. Use Aug(x), or add the weight at index 0."
INTERCEPT_LAST = "The intercept is misplaced. Aug puts the 1 in front, not at the end."
TRANSPOSE = "W needs a transpose: each of its rows is one class."
SUM_FOR_MEAN = "You took a sum in place of a mean. Divide by the number of rows."
UPHILL = "The sign is flipped: you stepped along the gradient. Descent subtracts it."
PENALISED_INTERCEPT = "You penalised the intercepts. Leave column 0 out of the penalty."

#: What a question that says "with NumPy alone" forbids.
READY_MADE_SOFTMAX: list[Function | str] = [softmax, log_softmax, mistakes.naive_softmax]
READY_MADE_SOFTMAX += ["scipy", "sklearn", "torch"]


def softmax_mistakes(bad_denominator: str = P0) -> list[tuple[Function, str]]:
    """Wrong softmaxes. Before chapter 4, pass plain words in place of the mistake's name."""
    exp, shifted = np.exp, subtract_max
    return [
        (mistakes.first_reading, bad_denominator),
        (mistakes.second_reading, bad_denominator),
        (lambda z: mistakes.first_reading(shifted(z)), bad_denominator),
        (lambda z: mistakes.second_reading(shifted(z)), bad_denominator),
        (lambda z: mistakes.mistaken_formula(z, np.ones_like(z)), bad_denominator),
        (mistakes.normalised_sigmoids, SIGMOIDS),
        (sigmoid, "These are separate sigmoids. Softmax divides exponentials by their sum."),
        (lambda z: z / z.sum(axis=-1, keepdims=True), NO_EXPONENTIALS),
        (lambda z: exp(z) / z.sum(axis=-1, keepdims=True), RAW_SUM),
        (lambda z: exp(shifted(z)) / shifted(z).sum(axis=-1, keepdims=True), RAW_SUM),
        (
            lambda z: exp(z) / exp(z.sum(axis=-1, keepdims=True)),
            "Sum the exponentials, not the scores.",
        ),
        (lambda z: softmax(-z), "The sign is flipped: the largest score should win."),
        (lambda z: softmax(z, axis=0), ROWS),
        (lambda z: softmax(shifted(z), axis=0), ROWS),
        (lambda z: softmax(shifted(z, axis=0)), ROWS),
        (lambda z: softmax(z.ravel()).reshape(z.shape), ONE_SUM),
        (lambda z: softmax(shifted(z).ravel()).reshape(z.shape), ONE_SUM),
        (lambda z: exp(z) / exp(z).sum(axis=-1), KEEPDIMS),
        (lambda z: exp(shifted(z)) / exp(shifted(z)).sum(axis=-1), KEEPDIMS),
        (lambda z: exp(z - z.max()) / exp(z - z.max()).sum(axis=-1), KEEPDIMS),
        (lambda z: softmax(z - z.max(axis=-1)), KEEPDIMS),
        (lambda z: (e := exp(z - z.max(axis=-1))) / e.sum(axis=-1), KEEPDIMS),
    ]


def intercept_mistakes(finish: Callable[[Any], Any]) -> list[tuple[Function, str]]:
    """Wrong ways to get scores from (W, X), each followed by ``finish``."""
    return [
        (lambda W, X: finish(X @ W.T), "The 1 for the intercept is missing. Use aug(X)."),
        (lambda W, X: finish(X @ W[..., 1:].T), NO_INTERCEPT),
        (
            lambda W, X: finish(X @ W[..., :-1].T),
            "The intercept is missing, and it is the first weight, not the last.",
        ),
        (lambda W, X: finish(np.roll(aug(X), -1, axis=1) @ W.T), INTERCEPT_LAST),
    ]
