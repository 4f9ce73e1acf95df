"""The exercises of chapter 2."""

import numpy as np
from numpy import log

from ... import mistakes
from ...functions import softmax
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import BATCHES, VECTORS, scores_vector

_ONE_TWO_FIVE = log([1, 2, 5])


EXERCISES: dict[str, Pencil | Code] = {
    "softmax_by_hand": Pencil(
        softmax(_ONE_TWO_FIVE),
        {
            say.NO_DENOMINATOR: mistakes.first_reading(_ONE_TWO_FIVE),
            "A score of 0 still counts: e^0 is 1, not 0.": [0, 2 / 7, 5 / 7],
            say.PERCENTAGES: 100 * softmax(_ONE_TWO_FIVE),
            say.NO_EXPONENTIALS: _ONE_TWO_FIVE / _ONE_TWO_FIVE.sum(),
            say.SIGMOIDS: mistakes.normalised_sigmoids(_ONE_TWO_FIVE),
        },
    ),
    "softmax": Code(
        softmax,
        VECTORS,
        say.softmax_mistakes(say.NO_DENOMINATOR),
        random_case=scores_vector,
        forbidden=say.READY_MADE_SOFTMAX,
    ),
    "softmax_rows": Code(
        softmax,
        BATCHES,
        say.softmax_mistakes(say.NO_DENOMINATOR),
        random_case=lambda rng: Case(scores=draw.scores(rng, draw.size(rng))),
        forbidden=say.READY_MADE_SOFTMAX,
    ),
    "temperature": Pencil(
        2 / log(99),
        {
            "That is 1 / T. The scores are divided by the temperature.": log(99) / 2,
            say.NATURAL_LOG: 2 / np.log10(99),
        },
    ),
}
