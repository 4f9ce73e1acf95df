"""The exercises of chapter 4."""

import numpy as np
from numpy import log
from numpy.random import Generator

from ... import mistakes
from ...functions import softmax
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import VECTORS, scores_vector

_Z = np.exp([-5, 2, 4]).sum()
_SUM = "The entries must sum to 1, with no more than a rounding error either way."
_NEGATIVE = "No entry may be negative, whatever the sum is."
_ROUNDING = "The sum can miss 1 by a rounding error. Use np.isclose."


def _nearly_a_distribution(rng: Generator) -> Case:
    K = draw.size(rng, 2)
    p = (1 + rng.multinomial(64 - K, rng.dirichlet(np.ones(K)))) / 64  # sums to exactly 1
    one, other = np.eye(K)[rng.permutation(K)[:2]]
    below_zero = p @ one + rng.choice([1 / 1024, 1 / 8])
    kinds = [
        Case(p=p),
        Case(_ROUNDING, p=(1 + rng.multinomial(100 - K, p)) / 100),
        Case(_SUM, p=p * rng.choice([0, 0.5, 0.998, 1.002, 1.25, 2])),
        Case(_NEGATIVE, p=p * (1 - 2 * one)),
        Case(_NEGATIVE, p=p + below_zero * (other - one)),
    ]
    return kinds[rng.integers(len(kinds))]


EXERCISES: dict[str, Pencil | Code] = {
    "mistake_by_hand": Pencil(
        mistakes.second_reading(log([1, 3])),
        {
            "That is the first reading. Now divide by the square root of Z.": [1, 3],
            "That is the true softmax. The question asks what the mistake gives.": [0.25, 0.75],
        },
    ),
    "mend_denominator": Code(
        softmax,
        VECTORS,
        say.softmax_mistakes(),
        random_case=scores_vector,
        forbidden=say.READY_MADE_SOFTMAX,
    ),
    "is_distribution": Code(
        lambda p: p.min() >= 0 and np.isclose(p.sum(), 1),
        [
            Case(p=[0.25, 0.75]),
            Case(_SUM, p=[0.25, 0.5]),
            Case(_NEGATIVE, p=[-0.5, 1.5]),
            Case(_SUM, p=[0.5, 0.4998]),
            Case("A probability of exactly 0 or 1 is allowed.", p=[0.0, 1.0]),
            Case("One class may hold all the probability.", p=[1.0]),
            Case(_ROUNDING, p=[0.7, 0.2, 0.1]),
            Case(_ROUNDING, p=[0.34, 0.56, 0.1]),
        ],
        random_case=_nearly_a_distribution,
    ),
    "lucky_shift": Pencil(
        -log(_Z),
        {
            "The sign is flipped: Z is too large, so the scores must fall.": log(_Z),
            "Adding c multiplies Z by e^c. Solve e^c Z = 1.": -log(_Z) / 2,
            say.NATURAL_LOG: -np.log10(_Z),
        },
    ),
}
