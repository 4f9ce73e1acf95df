"""The exercises of chapter 5."""

import numpy as np
from numpy import log
from numpy.random import Generator

from ...functions import sigmoid, softmax
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import BATCHES, VECTORS

_OVERFLOW = "An exponential overflows here, unless you subtract each row's own largest score."
_UNDERFLOW = "Every exponential underflows here. Subtract each row's own largest score first."
_ONE_MAXIMUM = (
    "One maximum for the whole batch lets a low row underflow, and adding a tiny number "
    "only hides that. Subtract each row's own maximum."
)
_FAR_ROWS = "This fails far from 0. Subtract each row's own largest score, and add nothing."
_FAR_SCORES = (
    "An exponential overflows or underflows here. Subtract the largest score first, "
    "and add it back after the logarithm."
)
_FAR_SIGMOID = (
    "This fails far from 0: by overflow, the log of 0, or a cut-off. "
    "Exponentiate only -|t|, and never form the probability."
)


def _batch(rng: Generator) -> Case:
    if rng.random() < 0.5:
        return Case(scores=draw.mild_scores(rng, draw.size(rng)))
    return Case(_FAR_ROWS, scores=draw.extreme_scores(rng, draw.size(rng)))


def _vector(rng: Generator) -> Case:
    if rng.random() < 0.5:
        return Case(z=draw.mild_scores(rng))
    return Case(_FAR_SCORES, z=draw.extreme_scores(rng))


def _sigmoid_scores(rng: Generator) -> Case:
    largest = rng.choice([1, 5, 40, 200, 1000, 100_000])
    advice = _FAR_SIGMOID if largest > 5 else ""
    return Case(advice, t=draw.numbers(rng, draw.size(rng), largest=largest))


EXERCISES: dict[str, Pencil | Code] = {
    "overflow_point": Pencil(log(65504), {say.NATURAL_LOG: np.log10(65504)}),
    "stable_softmax": Code(
        softmax,
        [
            *BATCHES,
            Case(_OVERFLOW, scores=[[1000.0, 1001.0]]),
            Case(_UNDERFLOW, scores=[[-1000.0, -1001.0]]),
            Case(_ONE_MAXIMUM, scores=[[0.0, 1.0], [-2000.0, -2003.0]]),
        ],
        say.softmax_mistakes(),
        random_case=_batch,
        forbidden=say.READY_MADE_SOFTMAX,
    ),
    "log_sum_exp": Code(
        np.logaddexp.reduce,
        [
            *VECTORS,
            Case(_FAR_SCORES, z=[1000.0, 1001.0]),
            Case(_FAR_SCORES, z=[-1000.0, -1001.0]),
        ],
        [(lambda z: np.logaddexp.reduce(z - z.max()), "Add back the maximum that you took off.")],
        random_case=_vector,
    ),
    "log_sigmoid": Code(
        lambda t: -np.logaddexp(0, -t),
        [
            Case(t=[1.0]),
            Case(_FAR_SIGMOID, t=[-1000.0]),
            Case(_FAR_SIGMOID, t=[1000.0]),
            Case("Each entry of t needs its own maximum.", t=[-1000.0, 1000.0]),
        ],
        [(lambda t: log(sigmoid(-t)), "This is the log of 1 - sigmoid(t).")],
        random_case=_sigmoid_scores,
    ),
}
