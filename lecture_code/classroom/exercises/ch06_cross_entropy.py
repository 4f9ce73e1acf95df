"""The exercises of chapter 6."""

import numpy as np
from numpy import log
from numpy.random import Generator

from ...functions import aug, softmax
from ...loss import cross_entropy, loss_and_gradient, numerical_gradient
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import LABELLED, class_scores, gradient

_FLIPPED = "The gradient is flipped. The errors are P - Y, not Y - P."
_LOG_OF_ZERO = (
    "A probability rounds to 0 here, and you take the log of 0 or clip it. Never form the "
    "probability: subtract each row's own largest score, then use (6.2)."
)
_FAR_ROWS = "This fails far from 0. Subtract each row's own largest score, then use (6.2)."


def _scores_and_labels(rng: Generator) -> Case:
    n, is_plain = draw.size(rng), rng.random() < 0.5
    scores = draw.mild_scores(rng, n) if is_plain else draw.extreme_scores(rng, n)
    y = rng.integers(scores.shape[1], size=n)
    return Case("" if is_plain else _FAR_ROWS, scores=scores, y=y)


EXERCISES: dict[str, Pencil | Code] = {
    "loss_by_hand": Pencil(
        cross_entropy(log([[0.5, 0.25, 0.25], [0.75, 0.125, 0.125]]), [0, 2]),
        {
            say.SUM_FOR_MEAN: log(16),
            "The minus sign is missing: a loss is never negative.": -log(4),
            "Use the natural logarithm, not base 2.": 2,
            say.NATURAL_LOG: np.log10(4),
            "Use the true class's probability, not the largest.": -log(0.5 * 0.75) / 2,
        },
    ),
    "cross_entropy": Code(
        cross_entropy,
        [
            Case(scores=[[1.0, 3.0]], y=[0]),
            Case(scores=[[1.0, 3.0], [2.0, 0.5]], y=[0, 0]),
            Case(_LOG_OF_ZERO, scores=[[0.0, -1000.0]], y=[1]),
            Case(_FAR_ROWS, scores=[[1000.0, 1001.0]], y=[0]),
        ],
        [
            (lambda z, y: len(y) * cross_entropy(z, y), say.SUM_FOR_MEAN),
            (
                lambda z, y: cross_entropy(z, y) - z.max(axis=1).mean(),
                "You shifted the scores in the sum, but not the true score. Shift both.",
            ),
            (lambda z, y: -cross_entropy(z, y), "The minus sign is missing."),
            (lambda z, y: cross_entropy(z, y) / z.shape[1], "Divide by n, not by n times K."),
            (lambda z, y: cross_entropy(softmax(z), y), "Softmax is applied twice."),
            (
                lambda z, y: cross_entropy(z, z.argmax(axis=1)),
                "The labels y are unused: take the true class's score, not the largest.",
            ),
            (
                lambda z, y: -log(z[np.arange(len(y)), y]).mean(),
                "Scores are not probabilities yet.",
            ),
            (
                lambda z, y: -log(softmax(z)[:, y]).mean(),
                "Take one entry a row: [np.arange(n), y].",
            ),
            *(
                (lambda z, y, wrong=wrong: -log(wrong(z)[np.arange(len(y)), y]).mean(), advice)
                for wrong, advice in say.softmax_mistakes()
            ),
        ],
        random_case=_scores_and_labels,
        forbidden=[cross_entropy, *say.READY_MADE_SOFTMAX],
    ),
    "gradient": Code(
        gradient,
        [Case(**data) for data in LABELLED],
        [
            (lambda W, X, y: -gradient(W, X, y), _FLIPPED),
            (
                lambda W, X, y: -len(y) * gradient(W, X, y),
                f"{_FLIPPED} Its size is wrong too, once there are two images.",
            ),
            (lambda W, X, y: gradient(W, X, y).T, "The gradient is transposed. It has W's shape."),
            (
                lambda W, X, y: (
                    (softmax(class_scores(W, X)) - np.eye(y.max() + 1)[y]).T @ aug(X) / len(y)
                ),
                "Some classes may be missing from y. Take the number of classes from W.",
            ),
            (lambda W, X, y: len(y) * gradient(W, X, y), say.SUM_FOR_MEAN),
            (lambda W, X, y: gradient(W, X, y)[:, 1:], say.NO_INTERCEPT),
            (lambda W, X, y: np.roll(gradient(np.roll(W, 1, 1), X, y), -1, 1), say.INTERCEPT_LAST),
            (
                lambda W, X, y: softmax(class_scores(W, X)).T @ aug(X) / len(y),
                "Subtract Y from P first.",
            ),
        ],
        random_case=lambda rng: Case(**draw.labelled(rng)),
        forbidden=[loss_and_gradient, numerical_gradient],
    ),
    "curvature": Pencil(
        np.cov([0, 2, 4], aweights=[2, 1, 1], bias=True),
        {
            "That is the mean square. Subtract the square of the mean.": 5,
            "Weight each entry by its probability.": np.var([0, 2, 4]),
        },
    ),
}
