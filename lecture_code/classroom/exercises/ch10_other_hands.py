"""The exercises of chapter 10."""

import numpy as np
from numpy.random import Generator

from ...inputs.arrays import Floats, Integers
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import accuracy, judged, with_threshold


def _overconfidence(P: Floats, y: Integers) -> float:
    return float(P.max(axis=1).mean() - accuracy(P, y))


def _caught(P: Floats, y: Integers, threshold: float) -> int:
    return int(np.sum((P.argmax(axis=1) != y) & (P.max(axis=1) < threshold)))


def _moved(images: Floats, k: int) -> Floats:
    return np.pad(images, [(0, 0), (0, 0), (k, 0)])[:, :, : images.shape[2]]


def _stack(rng: Generator) -> Case:
    width = draw.size(rng, 2)
    images = draw.numbers(rng, *rng.integers(1, 4, size=2), width)
    return Case(images=images, k=int(rng.integers(1, width + 1)))


_P = [[0.9, 0.1], [0.4, 0.6], [0.25, 0.75], [0.55, 0.45], [0.8, 0.2]]


EXERCISES: dict[str, Pencil | Code] = {
    "new_post_office": Pencil(
        [0.75 * 0.98 + 0.25 * 0.6, (0.98 - 0.79) / (0.98 - 0.6)],
        {
            say.PERCENTAGES: [88.5, 50],
            "In (10.1), s is the share of unfamiliar digits, and goes with 60%.": [0.695, 0.5],
            "Weight the two accuracies by how common each kind of digit is.": [0.79, 0.5],
        },
    ),
    "overconfidence": Code(
        _overconfidence,
        Case(P=_P[:2], y=[0, 0]),
        [
            (lambda P, y: -_overconfidence(P, y), "Subtract the accuracy from the confidence."),
            (lambda P, y: abs(_overconfidence(P, y)), "Keep the sign: a model can be too modest."),
            (
                lambda P, y: P[np.arange(len(y)), y].mean() - accuracy(P, y),
                "Confidence is the largest probability, not that of the true class.",
            ),
        ],
        random_case=judged,
    ),
    "share_caught": Code(
        lambda P, y, threshold: _caught(P, y, threshold) / _caught(P, y, np.inf),
        [
            Case(P=_P, y=[1, 0, 1, 0, 1], threshold=0.7),
            Case(
                "A confidence equal to the threshold is not below it.",
                P=_P,
                y=[1, 0, 0, 0, 0],
                threshold=0.75,
            ),
        ],
        [
            (
                lambda P, y, t: _caught(P, y, t) / len(y),
                "You divided by the number of images. Divide by the number of errors.",
            ),
            (
                lambda P, y, t: _caught(P, y, t) / np.sum(P.max(axis=1) < t),
                "You divided by the number passed on. Divide by the number of errors.",
            ),
            (
                lambda P, y, t: 1 - _caught(P, y, t) / _caught(P, y, np.inf),
                "That is the share of errors that get through.",
            ),
        ],
        random_case=with_threshold,
    ),
    "moved_right": Code(
        _moved,
        [
            Case(images=[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]], k=1),
            Case("With k = 0 nothing moves. The slice :-0 is empty.", images=[[[1.0, 2.0]]], k=0),
        ],
        [
            (
                lambda x, k: np.roll(x, k, axis=2),
                "Ink that leaves on the right must not come back.",
            ),
            (lambda x, k: _moved(x[:, :, ::-1], k)[:, :, ::-1], "That moves them to the left."),
            (lambda x, k: _moved(x.swapaxes(1, 2), k).swapaxes(1, 2), "That moves them down."),
        ],
        random_case=_stack,
        keeps_inputs=True,
    ),
}
