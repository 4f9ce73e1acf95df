"""Comparing and showing what an answer gives: numbers, arrays, labels, or tuples of them."""

import re
import textwrap
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Function = Callable[..., Any]

# Loose enough for an answer that works in float32.
_RELATIVE_ERROR = 1e-5
_ABSOLUTE_ERROR = 1e-7


class Judgement(NamedTuple):
    passed: bool
    text: str
    #: The share of its points that a wrong answer still earns.
    credit: float = 0


NOT_ATTEMPTED = Judgement(False, "not attempted yet.")


def right(remark: str = "") -> Judgement:
    return Judgement(True, f"correct. {remark}".strip())


def wrong(advice: str, credit: float = 0) -> Judgement:
    return Judgement(False, f"not right yet. {advice}", credit)


def is_blank(value: object) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and all(map(is_blank, value))
    return value is None or value is ...


def as_array(value: Any) -> NDArray[Any] | None:
    """Return an array of floats or of labels, or None if ``value`` is neither."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        return None
    if array.dtype.kind == "U" or (array.dtype.kind == "O" and _all_are(array, str)):
        return array.astype(str)
    if array.dtype.kind in "biuf" or (array.dtype.kind == "O" and _all_are(array, Real)):
        return array.astype(float)
    return None


def _all_are(array: NDArray[Any], kind: type) -> bool:
    return all(isinstance(item, kind) for item in array.flat)


def is_comparable(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(is_comparable, value))
    return as_array(value) is not None


def largest(value: Any) -> float:
    """Return the size of the largest finite number in a result, or 0."""
    if isinstance(value, tuple):
        return max(map(largest, value), default=0)
    array = as_array(value)
    if array is None or array.dtype.kind != "f":
        return 0
    return float(np.abs(array[np.isfinite(array)]).max(initial=0))


def agrees(got: Any, expected: Any, scale: float) -> bool:
    """``scale`` is 1, or less in an exercise whose results are all small."""
    if isinstance(expected, tuple):
        has_parts = isinstance(got, list | tuple) or (isinstance(got, np.ndarray) and got.ndim > 0)
        if not has_parts or len(got) != len(expected):
            return False
        return all(agrees(*parts, scale) for parts in zip(got, expected, strict=True))
    first, second = as_array(got), as_array(expected)
    if first is None or second is None or first.dtype.kind != second.dtype.kind:
        return False
    if first.shape != second.shape and not first.size == second.size == 1:
        return False
    if second.dtype.kind == "U":
        return bool(np.all(first == second))
    relative = 0 if np.asarray(expected).dtype.kind in "iu" else _RELATIVE_ERROR
    return np.allclose(first, second, relative, _ABSOLUTE_ERROR * scale, equal_nan=True)


def text(value: Any, places: int = 4) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(text(part, places) for part in value)})"
    if as_array(value) is None:
        return textwrap.shorten(repr(value), 80)
    is_tiny = 0 < largest(value) < 10**-places
    shown = np.array2string(
        np.asarray(value),
        precision=places,
        separator=", ",
        threshold=60,
        suppress_small=not is_tiny,
    )
    return " ".join(shown.split())


def told_apart(got: Any, expected: Any) -> tuple[str, str]:
    """Show two values with enough decimal places to differ."""
    places = 4 if _digits(got) != _digits(expected) else 9
    return text(got, places), text(expected, places)


def _digits(value: Any) -> list[str]:
    return re.findall(r"\d+", text(value))
