"""Are the probabilities honest? Measuring that, and mending it with a temperature."""

from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from .functions import softmax, subtract_max
from .inputs.arrays import Floats, Integers, are_distributions, as_floats
from .inputs.decorators import warns_of_a_double_softmax
from .inputs.labels import Names, log_probabilities, match_labels

# ln(1 / T) is sought within this of 0, for scores of size 1. Beyond it, float64 overflows.
_LOG_RANGE = 700


class Reliability(NamedTuple):
    """For each bin that is not empty: its mean confidence, accuracy and number of rows."""

    confidence: Floats
    accuracy: Floats
    size: Integers


def reliability(
    probabilities: ArrayLike, y: ArrayLike, bins: int = 10, class_names: Names = None
) -> Reliability:
    """Sort the rows into equal-width bins by confidence, their largest probability.

    >>> reliability([[0.75, 0.25], [0.75, 0.25]], [0, 1])
    Reliability(confidence=array([0.75]), accuracy=array([0.5]), size=array([2]))
    """
    P = as_floats(probabilities)
    if not (isinstance(bins, Integral) and bins >= 1):
        raise ValueError(f"bins must be a whole number of 1 or more, got {bins!r}")
    if not are_distributions(P):
        raise ValueError("give a matrix whose rows are probabilities that sum to 1, not scores")
    y, _ = match_labels(y, P.shape[1], class_names, log_probabilities(P))
    confidence, right = P.max(axis=1), P.argmax(axis=1) == y
    bin_number = np.minimum((confidence * bins).astype(int), bins - 1)
    _, group, size = np.unique(bin_number, return_inverse=True, return_counts=True)
    return Reliability(
        np.bincount(group, confidence) / size, np.bincount(group, right) / size, size
    )


def calibration_error(
    probabilities: ArrayLike, y: ArrayLike, bins: int = 10, class_names: Names = None
) -> float:
    """Return the gap between confidence and accuracy, averaged over bins by their size.

    ``y`` and ``class_names`` follow the rule for labels, at the top of the API reference.

    >>> calibration_error([[0.75, 0.25], [0.75, 0.25]], [0, 1])
    0.25
    """
    confidence, accuracy, size = reliability(probabilities, y, bins, class_names)
    return float(np.average(np.abs(confidence - accuracy), weights=size))


@warns_of_a_double_softmax
def fit_temperature(scores: ArrayLike, y: ArrayLike, class_names: Names = None) -> float:
    """Return the T that gives ``scores / T`` the least cross-entropy.

    ``y`` and ``class_names`` follow the rule for labels, at the top of the API reference.
    Raises ``ValueError`` if no T is best, as when every row is classified rightly.

    >>> round(fit_temperature([[2, 0]] * 4, [0, 0, 0, 1]), 2)
    1.82
    """
    z = subtract_max(as_floats(scores).astype(np.float64))
    y, _ = match_labels(y, z.shape[-1], class_names, z)
    true_scores = z[np.arange(len(y)), y]
    finite = np.where(z > -np.inf, z, 0)
    size = -finite.min() or 1

    def slope(log_beta: float) -> float:
        """The loss is convex in beta = size / T. Its slope is the mean of E[z] - z_y."""
        P = softmax(z / size * np.exp(log_beta))
        return float(np.mean(np.vecdot(P, finite) - true_scores))

    if slope(-_LOG_RANGE) >= 0:
        raise ValueError("no temperature is best: these scores do no better than a uniform guess")
    if slope(_LOG_RANGE) <= 0:
        raise ValueError(
            "no temperature is best: every row is classified rightly, so the loss falls as T "
            "goes to 0. Use more validation rows"
        )
    return float(size / np.exp(brentq(slope, -_LOG_RANGE, _LOG_RANGE, xtol=1e-9)))
