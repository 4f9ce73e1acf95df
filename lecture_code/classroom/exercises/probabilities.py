"""Exercises of chapters 1 to 5: from scores to probabilities."""

import numpy as np
from numpy import log

from ... import mistakes
from ...functions import aug, log_softmax, sigmoid, softmax
from ..marking import Case, Code, Pencil
from . import diagnoses as say

_VECTORS = [Case(z=[1.0, 3.0]), Case(z=[-5.0, 2.0, 4.0]), Case(z=[0.5, -1.0, 0.5, 2.0])]
_BATCHES = [
    Case(scores=[[1.0, 3.0]]),
    Case(scores=[[1.0, 3.0], [2.0, 2.5]]),
    Case(scores=[[-5.0, 2.0, 4.0], [1.0, 0.0, 1.0]]),
]
_LINEAR = [
    Case(W=[[1.0, 2.0], [6.0, -1.0]], X=[[0.5]]),
    Case(W=[[1.0, 2.0], [6.0, -1.0]], X=[[0.5], [3.0], [1.0]]),
    Case(W=[[3.0, 1.0, 0.0], [0.0, 2.0, -1.0], [-1.0, 0.0, 2.0]], X=[[0.0, 3.0], [5.0, 1.0]]),
]
_ONE_TWO_FIVE = log([1, 2, 5])
_Z = np.exp([-5, 2, 4]).sum()

EXERCISES: dict[str, Pencil | Code] = {
    "sigmoid_by_hand": Pencil(
        sigmoid([log(3), -log(3)]),
        {
            "The sign is flipped: a positive score gives more than one half.": [0.25, 0.75],
            "Those are the odds. A probability is odds / (odds + 1).": [3, 1 / 3],
        },
    ),
    "log_odds": Code(
        lambda p: log(p / (1 - p)),
        [Case(p=[0.75]), Case(p=[0.1, 0.5, 0.99])],
        [
            (lambda p: p / (1 - p), "These are the odds. Take their logarithm."),
            (lambda p: log((1 - p) / p), "The ratio is upside down: p goes on top."),
            (lambda p: np.log10(p / (1 - p)), "Use the natural logarithm, np.log."),
            (log, "This is the log of p. The odds are p / (1 - p)."),
            (sigmoid, "This is the sigmoid. You need its inverse."),
        ],
    ),
    "logistic_model": Code(
        lambda w, X: sigmoid(aug(X) @ w),
        [Case(w=[1.0, -2.0], X=[[3.0]]), Case(w=[0.5, 2.0, -1.0], X=[[0.0, 1.0], [2.0, 3.5]])],
        [
            *say.intercept_mistakes(sigmoid),
            (lambda w, X: aug(X) @ w, "These are the scores. Pass them through the sigmoid."),
        ],
    ),
    "thresholds": Pencil(
        (log([1, 9]) + 3) / 12,
        {
            say.NO_INTERCEPT: log([1, 9]) / 12,
            "You set the score equal to the probability. It equals the log-odds.": (
                np.array([3.5, 3.9]) / 12
            ),
        },
    ),
    "softmax_by_hand": Pencil(
        softmax(_ONE_TWO_FIVE),
        {
            say.P0: mistakes.first_reading(_ONE_TWO_FIVE),
            say.RAW_SUM: _ONE_TWO_FIVE / _ONE_TWO_FIVE.sum(),
            say.SIGMOIDS: mistakes.normalised_sigmoids(_ONE_TWO_FIVE),
        },
    ),
    "softmax": Code(softmax, _VECTORS, say.NOT_SOFTMAX),
    "softmax_rows": Code(softmax, _BATCHES, say.NOT_SOFTMAX),
    "temperature": Pencil(
        2 / log(99), {"That is 1 / T. The scores are divided by the temperature.": log(99) / 2}
    ),
    "count_weights": Pencil(
        [10 * 785, 9 * 785],
        {
            say.NO_INTERCEPT: [10 * 784, 9 * 784],
            "A whole vector can be set to zero, not just one number.": [7850, 7849],
        },
    ),
    "class_scores": Code(
        lambda W, X: aug(X) @ W.T,
        _LINEAR,
        [
            *say.intercept_mistakes(lambda scores: scores),
            (lambda W, X: W @ aug(X).T, "The result is transposed. Rows are examples."),
            (lambda W, X: aug(X) @ W, "W needs a transpose: each of its rows is one class."),
            (lambda W, X: softmax(aug(X) @ W.T), "These are probabilities. Stop before softmax."),
        ],
    ),
    "predict": Code(
        lambda W, X: (aug(X) @ W.T).argmax(axis=1),
        _LINEAR,
        [
            (lambda W, X: (aug(X) @ W.T).argmin(axis=1), "The highest score wins, not the lowest."),
            *say.intercept_mistakes(lambda scores: scores.argmax(axis=1)),
            (lambda W, X: (aug(X) @ W.T).argmax(axis=0), say.WRONG_AXIS),
            (lambda W, X: (aug(X) @ W.T).max(axis=1), "That is the top score. Use argmax."),
        ],
    ),
    "smallest_weights": Code(
        lambda W: W - W.mean(axis=0),
        [Case(W=[[1.0, 2.0], [3.0, 8.0]]), Case(W=[[1.0, 0.0], [2.0, -4.0], [9.0, 1.0]])],
        [
            (lambda W: W - W[0], "The probabilities are kept, but smaller weights exist."),
            (lambda W: W - W.mean(axis=1), "That is the wrong axis: average down each column."),
            (lambda W: W - W.mean(), "Each column can have its own shift."),
            (
                lambda W: W - W.mean(axis=1, keepdims=True),
                "That is the wrong axis: every row must lose the same vector.",
            ),
        ],
    ),
    "mistake_by_hand": Pencil(
        mistakes.second_reading(log([1, 3])),
        {
            "That is the first reading. Now divide by the square root of Z.": [1, 3],
            "That is the true softmax. The question asks what the mistake gives.": [0.25, 0.75],
        },
    ),
    "mend_denominator": Code(softmax, _VECTORS, say.NOT_SOFTMAX),
    "is_distribution": Code(
        lambda p: p.min() >= 0 and np.isclose(p.sum(), 1),
        [
            Case(p=[0.25, 0.75]),
            Case("The entries must sum to 1, not just lie between 0 and 1.", p=[0.25, 0.5]),
            Case("The entries must sum to 1, and not to more.", p=[0.75, 0.75]),
            Case("A sum of 1 is not enough: no entry may be negative.", p=[-0.5, 1.5]),
            Case("A sum of 1 is not enough: no entry may be negative.", p=[0.75, -0.5, 0.75]),
            Case("Allow only a rounding error in the sum.", p=[0.5, 0.499]),
            Case("A probability of exactly 0 or 1 is allowed.", p=[0.0, 1.0]),
            Case("This sum misses 1 by a rounding error. Use np.isclose.", p=[0.7, 0.2, 0.1]),
        ],
    ),
    "lucky_shift": Pencil(
        -log(_Z),
        {
            "The sign is flipped: Z is too large, so the scores must fall.": log(_Z),
            "Adding c multiplies Z by e^c. Solve e^c Z = 1.": -log(_Z) / 2,
        },
    ),
    "overflow_point": Pencil(
        log(float(np.finfo(np.float16).max)), {"Use the natural logarithm.": np.log10(65504)}
    ),
    "stable_softmax": Code(
        softmax,
        [
            *_BATCHES,
            Case(say.OVERFLOW, scores=[[1000.0, 1001.0]]),
            Case(say.UNDERFLOW, scores=[[-1000.0, -1001.0]]),
            Case(say.OVERFLOW, scores=[[0.0, 2000.0]]),
            Case(say.ONE_MAXIMUM, scores=[[0.0, 0.0], [-2000.0, -2000.0]]),
        ],
        say.NOT_SOFTMAX,
    ),
    "log_sum_exp": Code(
        np.logaddexp.reduce,
        [
            *_VECTORS,
            Case(say.OVERFLOW, z=[1000.0, 1000.0]),
            Case(say.UNDERFLOW, z=[-1000.0, -1000.0]),
            Case(say.OVERFLOW, z=[0.0, 2000.0]),
        ],
        [(lambda z: np.logaddexp.reduce(z - z.max()), "Add back the maximum that you took off.")],
    ),
    "log_sigmoid": Code(
        lambda t: log_softmax(np.column_stack([0 * t, t]))[:, 1],
        [
            Case(t=[1.0]),
            Case(t=[-2.0, 0.0, 3.0]),
            Case(
                "Either e^-t overflows here, or you take the log of 0 or clip it. "
                "Exponentiate only -|t|, and never form the probability.",
                t=[-1000.0],
            ),
            Case("The exponential overflows here. Exponentiate only -|t|.", t=[1000.0]),
            Case("Each entry of t needs its own maximum.", t=[-1000.0, 1000.0]),
        ],
        [
            (
                lambda t: -log(sigmoid(t)),
                "The sign is flipped: the log of a probability is negative.",
            ),
            (lambda t: log(sigmoid(-t)), "This is the log of 1 - sigmoid(t)."),
        ],
    ),
}
