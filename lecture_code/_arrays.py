"""Input checks, kept apart so that the printed functions read like their formulas."""

import warnings
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
_P = ParamSpec("_P")
_R = TypeVar("_R")

# Labels may skip columns, but this many skipped means that they are not column numbers.
_MOST_UNUSED_COLUMNS = 10_000


class NonFiniteScoresError(ValueError):
    """Some scores have no softmax."""


def as_floats(values: ArrayLike, allow_nan: bool = True) -> Floats:
    """Keep float32 and float64 as they are; make other real numbers float64."""
    if hasattr(values, "recordmask") and np.ma.is_masked(values):  # spares importing np.ma
        raise ValueError(
            "the input is a masked array, whose mask would be lost. To mask a class, "
            "give it the score -inf: z.astype(float).filled(-np.inf)"
        )
    array = np.asarray(values)
    if array.dtype.kind not in "biufO":
        raise ValueError(f"expected real numbers, got values of type {array.dtype}")
    if array.dtype != np.float32:
        array = array.astype(np.float64, copy=False)
    if not allow_nan and np.isnan(array).any():
        raise ValueError("the input contains NaN")
    return array


def check_scores(scores: Floats, largest: Floats, axis: int) -> None:
    """Refuse scores that have no softmax. Every such fault shows in the maximum."""
    if scores.ndim == 0:
        raise ValueError("softmax needs one score for each class, not a single number")
    if scores.shape[axis] == 0:
        raise ValueError("there are no classes: the list of scores is empty")
    if np.isfinite(largest).all():
        return
    if np.isnan(largest).any():
        raise NonFiniteScoresError("the scores contain NaN")
    if np.isposinf(largest).any():
        raise NonFiniteScoresError("the scores contain +inf")
    raise NonFiniteScoresError("every score in a row is -inf, so every class is masked")


def as_columns(y: ArrayLike, shape: tuple[int, ...]) -> Integers:
    """Check that ``y`` names one column for each row of a matrix of this shape."""
    if len(shape) != 2 or shape[0] == 0:
        raise ValueError(f"the scores must have shape (n, K) with n >= 1, not {shape}")
    labels = np.asarray(y)
    if labels.shape != shape[:1]:
        refuse_one_hot(labels)
        raise ValueError(f"{shape[0]} rows need as many labels, not shape {labels.shape}")
    allowed = f"labels must be column numbers from 0 to {shape[1] - 1}"
    if labels.dtype.kind not in "biuf":
        raise ValueError(f"{allowed}, not values of type {labels.dtype}")
    is_column = (labels >= 0) & (labels < shape[1]) & (labels == np.floor(labels))
    if not is_column.all():
        raise ValueError(f"{allowed}; got {labels[~is_column][0]}")
    return labels.astype(np.intp, copy=False)


def as_weights_and_rows(W: ArrayLike, X: ArrayLike, l2: float) -> tuple[Floats, Floats]:
    """Check that ``W`` is (K, d + 1) and ``X`` is (n, d), and that ``l2`` is a penalty."""
    if not 0 <= l2 < np.inf:
        raise ValueError(f"l2 must be finite and at least 0, got {l2}")
    W, X = as_floats(W), as_floats(X)
    if W.ndim != 2 or X.ndim != 2 or W.shape[1] != X.shape[1] + 1:
        raise ValueError(
            f"W must be (K, d + 1) and X must be (n, d), without the column of ones; "
            f"got W {W.shape} and X {X.shape}"
        )
    return W, X


def as_examples(X: ArrayLike, y: ArrayLike, **settings: float) -> tuple[Floats, Integers]:
    """Check the data for a descent, and that each of its settings is positive."""
    for name, value in settings.items():
        if not 0 < value < np.inf:
            raise ValueError(f"{name} must be a positive number, got {value}")
    X, labels = as_floats(X), np.asarray(y)
    if X.ndim != 2 or X.size == 0:
        raise ValueError(f"X must have shape (n, d), one example a row; got {X.shape}")
    if not np.isfinite([X.min(), X.max()]).all():
        raise ValueError("X contains NaN or infinity")
    allowed = "labels must be column numbers: 0, 1, 2 and so on"
    if labels.dtype.kind not in "biuf" or not np.isfinite(labels).all():
        raise ValueError(allowed)
    columns = int(labels.max(initial=0)) + 1
    if columns - len(np.unique(labels)) > _MOST_UNUSED_COLUMNS:
        raise ValueError(
            f"{allowed}; got {columns - 1}. Renumber them with np.unique(y, return_inverse=True)"
        )
    return X, as_columns(labels, (len(X), columns))


def blames_overflow_on_step_size(descend: Callable[_P, _R]) -> Callable[_P, _R]:
    """A descent checks its data first, so later scores can only be spoiled by its steps."""

    @wraps(descend)
    def checked(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        try:
            with np.errstate(over="raise", invalid="raise"):
                return descend(*args, **kwargs)
        except (FloatingPointError, NonFiniteScoresError):
            step_size = signature(descend).bind(*args, **kwargs).arguments["step_size"]
            message = f"the weights overflowed: step_size={step_size} is too large for this data"
            raise ValueError(message) from None

    return checked


def as_images(X: ArrayLike) -> NDArray[Any]:
    """View rows of 784 pixels, or any stack of 28 x 28 images, as shape (n, 28, 28)."""
    rows = np.asarray(X)
    if tuple(side for side in rows.shape[1:] if side != 1) not in ((28 * 28,), (28, 28)):
        raise ValueError(
            f"expected shape (n, 784) or (n, 28, 28), one image after another; got {rows.shape}. "
            "For a single image, use X.reshape(1, 784)."
        )
    return rows.reshape(-1, 28, 28)


def are_distributions(table: Floats) -> bool:
    """Is every row of this matrix a list of probabilities, to three decimal places?"""
    if table.ndim != 2 or table.size == 0 or table[0].min() < 0:  # scores mostly end here
        return False
    return bool(table.min() >= 0 and np.allclose(table.sum(axis=1), 1, atol=1e-3))


def warns_of_a_double_softmax(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Check a first argument named ``scores``. Exactly 0 and 1 are taken to be meant."""

    @wraps(function)
    def checked(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        scores: Any = args[0] if args else kwargs.get("scores", [])
        if are_distributions(table := as_floats(scores)) and not np.isin(table, (0, 1)).all():
            warnings.warn(
                "These scores look like probabilities: every row sums to 1. Softmax would be "
                "applied twice (a double softmax). Pass the scores from before it, or np.log(P).",
                stacklevel=2,
            )
        return function(*args, **kwargs)

    return checked


def refuse_one_hot(y: ArrayLike) -> None:
    labels = np.asarray(y)
    is_table = labels.ndim == 2 and labels.shape[1] > 1 and labels.dtype.kind in "biuf"
    if is_table and are_distributions(labels):
        raise ValueError(
            f"y looks like one-hot labels, of shape {labels.shape}. Give one label for each "
            "row: np.argmax(y, axis=1)"
        )
