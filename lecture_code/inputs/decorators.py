"""Decorators that convert and check arguments, so that a printed function is only its formula."""

import warnings
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Integers, are_distributions, as_columns, as_floats

#: A list or an array to the caller. ``checked`` has made it an array before the body runs.
Array = Any
_F = TypeVar("_F", bound=Callable[..., Any])

# Labels may skip columns, but this many skipped means that they are not column numbers.
_MOST_UNUSED_COLUMNS = 10_000


class NonFiniteScoresError(ValueError):
    """Some scores have no softmax."""


def checked(prepare: Callable[..., tuple[Any, ...]]) -> Callable[[_F], _F]:
    """Pass every argument, in order, through ``prepare``, which returns them converted."""

    def decorate(formula: _F) -> _F:
        form = signature(formula)
        defaults = tuple(parameter.default for parameter in form.parameters.values())
        required = defaults.count(Parameter.empty)

        @wraps(formula)
        def run(*args: Any, **kwargs: Any) -> Any:
            if kwargs or not required <= len(args) <= len(defaults):  # binding is slow
                bound = form.bind(*args, **kwargs)
                bound.apply_defaults()
                args = bound.args
            return formula(*prepare(*args, *defaults[len(args) :]))

        return cast(_F, run)

    return decorate


def floats(*arrays: ArrayLike) -> tuple[Floats, ...]:
    return tuple(map(as_floats, arrays))


def floats_without_nan(values: ArrayLike) -> tuple[Floats]:
    if np.isnan(array := as_floats(values)).any():
        raise ValueError("the input contains NaN")
    return (array,)


def vector_or_matrix(X: ArrayLike) -> tuple[Floats]:
    if (array := as_floats(X)).ndim not in (1, 2):
        raise ValueError(f"aug takes a vector or a matrix, not shape {array.shape}")
    return (array,)


def scores_along_axis(z: ArrayLike, axis: int) -> tuple[Floats, int]:
    if (scores := as_floats(z)).ndim == 0:
        raise ValueError("softmax needs one score for each class, not a single number")
    if scores.size == 0 and np.size(scores, axis) == 0:
        raise ValueError("there are no classes: the list of scores is empty")
    return scores, axis


def scores_and_labels(scores: ArrayLike, y: ArrayLike) -> tuple[Floats, Integers]:
    table = as_floats(scores)
    return table, as_columns(y, table.shape)


def weights_and_examples(
    W: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float
) -> tuple[Floats, Floats, Integers, float]:
    if not 0 <= l2 < np.inf:
        raise ValueError(f"l2 must be finite and at least 0, got {l2}")
    W, X = as_floats(W), as_floats(X)
    if W.ndim != 2 or X.ndim != 2 or W.shape[1] != X.shape[1] + 1:
        raise ValueError(
            f"W must be (K, d + 1) and X must be (n, d), without the column of ones; "
            f"got W {W.shape} and X {X.shape}"
        )
    return W, X, as_columns(y, (len(X), len(W))), l2


def weights_in_float64(f: object, W: ArrayLike, h: float) -> tuple[object, Floats, float]:
    """float32 is too coarse for so small a nudge."""
    return f, as_floats(W).astype(np.float64), h


def examples_and_positive(*names: str) -> Callable[..., tuple[Any, ...]]:
    """Prepare a descent's X and y. The settings after them, with these names, must be positive."""

    def prepare(X: ArrayLike, y: ArrayLike, *settings: float) -> tuple[Any, ...]:
        for name, value in zip(names, settings, strict=False):
            if not 0 < value < np.inf:
                raise ValueError(f"{name} must be a positive number, got {value}")
        return *_examples(X, y), *settings

    return prepare


def _examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Integers]:
    X, labels = as_floats(X), np.asanyarray(y)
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


def refuses_scores_with_no_softmax(shift: _F) -> _F:
    """Each such fault leaves a NaN in the shifted scores, so good ones cost one quick pass."""

    @wraps(shift)
    def run(z: Floats, axis: int) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):  # too wide a gap becomes -inf
            shifted: Floats = shift(z, axis)
        if shifted.min(initial=0) <= 0:
            return shifted
        if np.isnan(z).any():
            raise NonFiniteScoresError("the scores contain NaN")
        if np.isposinf(z).any():
            raise NonFiniteScoresError("the scores contain +inf")
        raise NonFiniteScoresError("every score in a row is -inf, so every class is masked")

    return cast(_F, run)


def blames_overflow_on_step_size(descend: _F) -> _F:
    """A descent's data are checked first, so later scores can only be spoiled by its steps."""

    @wraps(descend)
    def run(X: Floats, y: Integers, step_size: float, *settings: float) -> Any:
        try:
            with np.errstate(over="raise", invalid="raise"):
                return descend(X, y, step_size, *settings)
        except (FloatingPointError, NonFiniteScoresError):
            message = f"the weights overflowed: step_size={step_size} is too large for this data"
            raise ValueError(message) from None

    return cast(_F, run)


def warns_of_a_double_softmax(function: _F) -> _F:
    """Check a first argument named ``scores``. Exactly 0 and 1 are taken to be meant."""

    @wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        scores = args[0] if args else kwargs.get("scores", [])
        if are_distributions(table := as_floats(scores)) and not np.isin(table, (0, 1)).all():
            warnings.warn(
                "These scores look like probabilities: every row sums to 1. Softmax would be "
                "applied twice (a double softmax). Pass the scores from before it, or np.log(P).",
                stacklevel=2,
            )
        return function(*args, **kwargs)

    return cast(_F, run)
