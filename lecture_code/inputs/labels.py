"""The one rule that says which column of a model's output a label belongs to."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Integers, as_labels

Names = Iterable[Any] | None


def match_labels(
    y: ArrayLike, count: int, class_names: Names = None, scores: Floats | None = None
) -> tuple[Integers, list[Any]]:
    """Return each label's column, and the names of the ``count`` columns.

    The first of these that fits decides:

    1. ``y`` holds every class. The columns are in sorted order, as in ``classes_``.
    2. Its labels are among the names, which list the columns in order.
    3. Its labels are column numbers.

    Another order may fit too: names that are not sorted, or numbers that could start at 1.
    Then the model's ``scores``, of shape (n, count), must favour the first, or it is an error.
    """
    y = as_labels(y, None if scores is None else scores.shape)
    found, positions = np.unique(y, return_inverse=True)
    labels = found.tolist()
    names = [] if class_names is None else list(class_names)
    if class_names is not None and len(names) != count:
        raise ValueError(f"there are {count} classes, but {len(names)} class names")

    orders = [labels] if len(labels) == count else []
    is_named = bool(names) and set(labels) <= set(names)
    if is_named and scores is None:  # there is no model whose order could differ
        orders = [names]
    elif is_named:
        orders += [names, sorted(names)]
    elif set(labels) <= set(range(count)):
        orders += [list(range(count)), list(range(1, count + 1))]
    readings = [
        np.array([order.index(label) for label in labels], int)[positions]
        for order in orders
        if set(labels) <= set(order)
    ]
    if not readings or not all(_is_preferred(readings[0], other, scores) for other in readings):
        raise ValueError(
            f"cannot tell which of the {count} classes the labels {labels[:10]} stand for. Pass "
            f"class_names=model.classes_, or the label of each column, such as range({count})"
        )
    return readings[0], names if names and not is_named else orders[0]


def log_probabilities(P: Floats) -> Floats:
    """Turn probabilities into finite scores, for ``match_labels``."""
    return np.log(np.maximum(P, np.finfo(P.dtype).tiny))


def _is_preferred(columns: Integers, others: Integers, scores: Floats | None) -> bool:
    """Are the labels likelier in ``columns`` than in ``others``, under softmax of the scores?"""
    if np.array_equal(columns, others):
        return True
    rows = np.arange(len(columns))
    return scores is not None and scores[rows, columns].sum() > scores[rows, others].sum()
