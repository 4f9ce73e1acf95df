"""The exercises of appendix A."""

import numpy as np
from numpy.random import Generator

from ...inputs.arrays import Floats
from ..marking import Case, Code, Pencil
from . import random_inputs as draw
from .common_cases import class_scores

_NO_RELU = "The ReLU is missing: a negative hidden score becomes 0."


def _layers(rng: Generator) -> dict[str, Floats]:
    V = draw.numbers(rng, draw.size(rng), 3)
    return {"V": V, "W": draw.numbers(rng, 3, len(V) + 1)}


def _errors(rng: Generator) -> Case:
    n, K, m = rng.integers(1, 4, 3)
    U = draw.numbers(rng, n, m) + 0.05  # never 0, where the ReLU's slope is undefined
    return Case(E=draw.numbers(rng, n, K), W=draw.numbers(rng, K, m + 1), U=U)


EXERCISES: dict[str, Pencil | Code] = {
    "network_by_hand": Pencil([2, 0, 1 + 3 * 2], {_NO_RELU: [2, -2, -3]}),
    "network_scores": Code(
        lambda V, W, X: class_scores(W, class_scores(V, X).clip(0)),
        [],
        [(lambda V, W, X: class_scores(W, class_scores(V, X)), _NO_RELU)],
        random_case=lambda rng: Case(**_layers(rng), X=draw.numbers(rng, draw.size(rng), 2)),
    ),
    "hidden_errors": Code(
        lambda E, W, U: E @ W[:, 1:] * (U > 0),
        [],
        [
            (lambda E, W, U: E @ W[:, 1:], "A unit that is off gets no error."),
            (
                lambda E, W, U: E @ W[:, 1:] * U.clip(0),
                "Multiply by the ReLU's slope, which is 1 or 0, and not by its value.",
            ),
        ],
        random_case=_errors,
    ),
    "merged_layers": Code(
        lambda V, W: W @ np.vstack([np.eye(1, V.shape[1]), V]),
        [],
        [
            (lambda V, W: W[:, 1:] @ V, "The last layer's own intercepts are missing."),
            (lambda V, W: W[:, 1:] @ V + W[:, :1], "The intercepts join column 0 only."),
        ],
        random_case=lambda rng: Case(**_layers(rng)),
    ),
}
