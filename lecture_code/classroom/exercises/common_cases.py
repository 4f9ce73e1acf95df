"""Cases that the exercises of more than one chapter use."""

import numpy as np
from numpy.random import Generator

from ...functions import aug
from ...inputs.arrays import Floats, Integers
from ...loss import loss_and_gradient
from ..marking import Case
from . import random_inputs as draw

VECTORS = [Case(z=[1.0, 3.0]), Case(z=[-5.0, 2.0, 4.0])]
BATCHES = [Case(scores=[[1.0, 3.0]]), Case(scores=[[1.0, 3.0], [2.0, 2.5]])]
_WEIGHTS = [[1.0, -1.0], [0.0, 0.5]]
LABELLED: list[dict[str, object]] = [
    {"W": _WEIGHTS, "X": [[2.0]], "y": [0]},
    {"W": _WEIGHTS, "X": [[2.0], [-1.0]], "y": [0, 1]},
]


def scores_vector(rng: Generator) -> Case:
    return Case(z=draw.scores(rng))


def class_scores(W: Floats, X: Floats) -> Floats:
    return aug(X) @ W.T


def gradient(W: Floats, X: Floats, y: Integers, l2: float = 0.0) -> Floats:
    return loss_and_gradient(W, X, y, l2)[1]


def accuracy(P: Floats, y: Integers) -> float:
    return float(np.mean(P.argmax(axis=1) == y))


def judged(rng: Generator) -> Case:
    P, y = draw.predictions(rng)
    return Case(P=P, y=y)


def with_threshold(rng: Generator) -> Case:
    P, y = draw.predictions(rng)
    return Case(P=P, y=y, threshold=draw.threshold(rng, P))
