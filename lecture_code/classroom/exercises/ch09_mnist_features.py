"""The exercises of chapter 9."""

import numpy as np
from numpy.random import Generator

from ...functions import softmax
from ...inputs.arrays import Floats
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw


def _centre(image: Floats) -> Floats:
    return np.asarray((np.indices(image.shape) * image).sum(axis=(1, 2)) / image.sum())


def _moments(image: Floats) -> Floats:
    return np.cov(np.indices(image.shape).reshape(2, -1), aweights=image.ravel(), bias=True)


def _slant(image: Floats) -> float:
    return float(_moments(image)[0, 1] / _moments(image)[0, 0])


def _image(rng: Generator) -> Case:
    return Case(image=draw.ink(rng))


def _heated(rng: Generator) -> Case:
    return Case(scores=draw.scores(rng, draw.size(rng)), T=rng.integers(2, 50) / 10)


EXERCISES: dict[str, Pencil | Code] = {
    "standard_error": Pencil(
        100 * np.sqrt(0.98 * 0.02 / 400),
        {
            "Give percentage points: multiply by 100.": 0.007,
            "Divide by n under the root.": 14,
            "The square root is missing. Take it before you turn the result into points.": 0.0049,
        },
    ),
    "centre_of_mass": Code(
        _centre,
        Case(image=[[0.0, 3.0], [0.0, 1.0]]),
        [
            (lambda image: _centre(image)[::-1], "Rows and columns are swapped: check each axis."),
            (lambda image: _centre(image) * image.sum(), "Divide by the total ink."),
            (lambda image: _centre(image > 0), "Weight each position by its ink."),
        ],
        random_case=_image,
    ),
    "apply_temperature": Code(
        lambda scores, T: softmax(scores / T),
        Case(scores=[[1.0, 3.0]], T=2.0),
        [
            (lambda z, T: softmax(z * T), "Divide the scores by T; you multiplied."),
            (lambda z, T: softmax(z), "T has no effect. Divide the scores, before softmax."),
            (lambda z, T: softmax(z) / T, "Divide the scores by T, not the probabilities."),
            (lambda z, T: softmax(softmax(z) / T), "Softmax is applied twice."),
            *(
                (lambda z, T, wrong=wrong: wrong(z / T), advice)
                for wrong, advice in say.softmax_mistakes()
            ),
        ],
        random_case=_heated,
    ),
    "slant": Code(
        _slant,
        Case(image=[[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]),
        [
            (lambda image: -_slant(image), "The sign is flipped: rows count downward."),
            (
                lambda image: _moments(image)[0, 1] / _moments(image)[1, 1],
                "Divide by the variance of the rows, not of the columns.",
            ),
            (
                lambda image: _moments(image)[0, 1],
                "That is the covariance. Divide by the variance.",
            ),
        ],
        random_case=_image,
    ),
}
