"""The exercises of appendix C."""

import numpy as np

from ..marking import Case, Code, Pencil
from . import random_inputs as draw

EXERCISES: dict[str, Pencil | Code] = {
    "odds_ratio_by_hand": Pencil(
        (30 / 10) / (20 / 20),
        {
            "That is a ratio of probabilities. Odds are passes over fails.": 30 / 20,
            "The ratio is upside down.": 1 / 3,
        },
    ),
    "ratios_against": Code(
        lambda W, reference: np.exp(W - W[reference])[:, 1:],
        [],
        [
            (lambda W, reference: np.exp(W[:, 1:]), "Subtract the reference's row first."),
            (lambda W, reference: np.exp(W - W[0])[:, 1:], "The reference need not be class 0."),
        ],
        random_case=lambda rng: Case(W=draw.weights_and_rows(rng)["W"], reference=rng.integers(2)),
    ),
    "interval": Code(
        lambda b, error: np.exp([b - 1.96 * error, b + 1.96 * error]),
        [],
        [
            (
                lambda b, error: np.exp(b) + 1.96 * np.array([-error, error]),
                "The standard error belongs to the weight. Find both ends, then exponentiate.",
            )
        ],
        random_case=lambda rng: Case(b=draw.size(rng) - 3, error=draw.size(rng) / 10),
    ),
    "other_reference": Pencil(
        np.exp((3 - 1) / 2),
        {
            "That is for a whole unit. Halve the weight first.": np.exp(2),
            "That is against class 0. Subtract class 1's weight.": np.exp(3 / 2),
        },
    ),
}
