"""The exercises of chapter 1."""

import numpy as np
from numpy import log
from numpy.random import Generator

from ...functions import sigmoid
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import class_scores


def _probabilities(rng: Generator) -> Case:
    if rng.random() < 0.7:
        return Case(p=rng.integers(1, 100, draw.size(rng)) / 100)
    return Case(
        "This is off where p is near 0 or 1. Neither clip p nor add a small number to it.",
        p=[10.0 ** -rng.integers(3, 10), 1 - 10.0 ** -rng.integers(3, 8)],
    )


def _one_vector_model(rng: Generator) -> Case:
    data = draw.weights_and_rows(rng)
    return Case(w=data["W"][0], X=data["X"] / 2)


EXERCISES: dict[str, Pencil | Code] = {
    "sigmoid_by_hand": Pencil(
        sigmoid([log(3), -log(3)]),
        {
            "The sign is flipped: a positive score gives more than one half.": [0.25, 0.75],
            "Those are the odds. A probability is odds / (odds + 1).": [3, 1 / 3],
            say.PERCENTAGES: [75, 25],
        },
    ),
    "log_odds": Code(
        lambda p: log(p / (1 - p)),
        Case(p=[0.75]),
        [
            (lambda p: p / (1 - p), "These are the odds. Take their logarithm."),
            (lambda p: log((1 - p) / p), "The ratio is upside down: p goes on top."),
            (lambda p: np.log10(p / (1 - p)), "Use the natural logarithm, np.log."),
            (log, "This is the log of p. The odds are p / (1 - p)."),
            (sigmoid, "This is the sigmoid. You need its inverse."),
        ],
        random_case=_probabilities,
    ),
    "logistic_model": Code(
        lambda w, X: sigmoid(class_scores(w, X)),
        Case(w=[1.0, -2.0], X=[[3.0]]),
        [
            *say.intercept_mistakes(sigmoid),
            (class_scores, "These are the scores. Pass them through the sigmoid."),
        ],
        random_case=_one_vector_model,
    ),
    "thresholds": Pencil(
        (log([1, 9]) + 3) / 12,
        {
            "You left out the intercept, w_0.": log([1, 9]) / 12,
            say.NATURAL_LOG: (np.log10([1, 9]) + 3) / 12,
            "You set the score equal to the probability. It equals the log-odds.": (
                np.array([3.5, 3.9]) / 12
            ),
        },
    ),
}
