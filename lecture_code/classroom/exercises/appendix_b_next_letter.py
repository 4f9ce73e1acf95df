"""The exercises of appendix B."""

import numpy as np
from numpy.random import Generator

from ...functions import softmax
from ...inputs.arrays import Floats
from ..marking import Case, Code, Pencil
from . import random_inputs as draw


def _divergence(q: Floats, p: Floats) -> float:
    return float(np.log((q / p) ** q).sum())  # 0 ** 0 is 1, so a q of 0 adds nothing


def _two_distributions(rng: Generator) -> Case:
    q, p = softmax(draw.mild_scores(rng, 2))
    return Case(q=q, p=p)


EXERCISES: dict[str, Pencil | Code] = {
    "perplexity": Pencil(
        (2 * 4 * 8) ** (1 / 3),
        {"That is the loss. The perplexity is its exponential.": np.log(4)},
        tolerance=0.02,  # allows for a loss that was rounded first
    ),
    "divergence": Code(
        _divergence,
        Case(
            "A class with q = 0 adds nothing to the sum, and changes no other term.",
            q=[0.0, 1.0],
            p=[0.5, 0.5],
        ),
        [
            (lambda q, p: _divergence(p, q), "The two are swapped. The truth, q, is the weight."),
            (lambda q, p: -q @ np.log(p), "That is the cross-entropy. Subtract q's entropy."),
        ],
        random_case=_two_distributions,
    ),
    "attention_weights": Code(
        lambda S: softmax(np.where(np.tri(len(S)), S, -np.inf)),
        [],
        [
            (lambda S: softmax(np.tril(S)), "A score of 0 still gets a share. Mask with -inf."),
            (lambda S: np.tril(softmax(S)), "Mask before softmax, so that each row sums to 1."),
        ],
        random_case=lambda rng: Case(S=draw.numbers(rng, *2 * [draw.size(rng)])),
    ),
    "top_k": Code(
        lambda z, k: softmax(np.where(z >= np.sort(z)[-k], z, -np.inf)),
        [],
        [(lambda z, k: softmax(z) * (z >= np.sort(z)[-k]), "Those that you keep must sum to 1.")],
        random_case=lambda rng: Case(z=rng.choice(50, 4, False) / 10 - 3, k=rng.integers(1, 5)),
    ),
}
