"""The exercises of chapter 8."""

import numpy as np
from numpy.random import Generator

from ...inputs.arrays import Floats, Integers
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import accuracy, judged, with_threshold


def _confusion(y: Integers, predicted: Integers, K: int) -> Integers:
    return np.bincount(y * K + predicted, minlength=K * K).reshape(K, K)


def _answered(P: Floats, y: Integers, threshold: float) -> tuple[float, float]:
    sure = P.max(axis=1) >= threshold
    return sure.mean(), (P.argmax(axis=1) == y)[sure].mean()


def _guessed(rng: Generator) -> Case:
    P, y = draw.predictions(rng)
    return Case(y=y, predicted=P.argmax(axis=1), K=P.shape[1])


_P = [[0.9, 0.1], [0.4, 0.6], [0.25, 0.75], [0.55, 0.45]]


EXERCISES: dict[str, Pencil | Code] = {
    "read_confusion": Pencil(
        [45 / 50, 45 / 60],
        {
            "The two are swapped. A row holds one true digit.": [0.75, 0.9],
            say.PERCENTAGES: [90, 75],
        },
    ),
    "accuracy": Code(
        accuracy,
        [
            Case(P=_P[:3], y=[0, 1, 0]),
            Case("Even in a tie, a model gives only one answer.", P=[[0.5, 0.5]] * 2, y=[0, 1]),
        ],
        [
            (lambda P, y: len(y) * accuracy(P, y), say.SUM_FOR_MEAN),
            (lambda P, y: 1 - accuracy(P, y), "That is the error rate."),
            (lambda P, y: 100 * accuracy(P, y), "Give a share, not a percentage."),
            (
                lambda P, y: accuracy(P[:, :, None], y),
                "Shapes (n, 1) and (n,) broadcast to (n, n): every guess met every label.",
            ),
            (lambda P, y: accuracy(P.T, y), say.WRONG_AXIS),
            (lambda P, y: (P.argmax(axis=0) == y).sum() / len(y), say.WRONG_AXIS),
        ],
        random_case=judged,
    ),
    "confusion_matrix": Code(
        _confusion,
        [
            Case(y=[0, 1], predicted=[1, 1], K=2),
            Case(y=[0, 0], predicted=[1, 1], K=2),
        ],
        [
            (lambda y, p, K: _confusion(p, y, K), "It is transposed. Rows are the true labels."),
            (
                lambda y, p, K: _confusion(y, p, K) > 0,
                "Repeats count only once: counts[y, predicted] += 1 does that. Use a loop.",
            ),
        ],
        random_case=_guessed,
    ),
    "abstain": Code(
        _answered,
        [
            Case(P=_P[:3], y=[0, 0, 1], threshold=0.7),
            Case(
                "A confidence equal to the threshold is enough.",
                P=_P,
                y=[0, 1, 0, 1],
                threshold=0.75,
            ),
        ],
        [
            (
                lambda P, y, t: np.cumprod(_answered(P, y, t)),
                "Take the accuracy over the answered rows only.",
            ),
            (lambda P, y, t: _answered(P, y, t)[::-1], "The two results are swapped."),
            (
                lambda P, y, t: np.multiply(_answered(P, y, t), [len(y), 1]),
                "Return the share of images answered, not their number.",
            ),
        ],
        random_case=with_threshold,
    ),
}
