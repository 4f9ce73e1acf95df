"""Cases that the exercises of more than one chapter use."""

from numpy.random import Generator

from ...inputs.arrays import Floats, Integers
from ...loss import loss_and_gradient
from ..marking import Case
from . import random_inputs as draw

VECTORS = [Case(z=[1.0, 3.0]), Case(z=[-5.0, 2.0, 4.0]), Case(z=[0.5, -1.0, 0.5, 2.0])]
BATCHES = [
    Case(scores=[[1.0, 3.0]]),
    Case(scores=[[1.0, 3.0], [2.0, 2.5]]),
    Case(scores=[[-5.0, 2.0, 4.0], [1.0, 0.0, 1.0]]),
]
WEIGHTS = [[1.0, -1.0, 0.5], [0.0, 2.0, -0.5]]
LABELLED: list[dict[str, object]] = [
    {"W": [[1.0, -1.0], [0.0, 0.5]], "X": [[2.0]], "y": [0]},
    {"W": [[1.0, -1.0], [0.0, 0.5]], "X": [[2.0], [-1.0]], "y": [0, 1]},
    {
        "W": [*WEIGHTS, [0.5, 0.0, 1.0]],
        "X": [[1.0, 2.0], [0.0, -1.0], [3.0, 0.5], [1.0, 1.0]],
        "y": [1, 0, 2, 1],
    },
]


def scores_vector(rng: Generator) -> Case:
    return Case(z=draw.scores(rng))


def gradient(W: Floats, X: Floats, y: Integers, l2: float = 0.0) -> Floats:
    return loss_and_gradient(W, X, y, l2)[1]


def judged(rng: Generator) -> Case:
    P, y = draw.predictions(rng)
    return Case(P=P, y=y)


def with_threshold(rng: Generator) -> Case:
    P, y = draw.predictions(rng)
    return Case(P=P, y=y, threshold=draw.threshold(rng, P))
