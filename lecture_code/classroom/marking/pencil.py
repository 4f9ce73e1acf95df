"""Exercises whose answer is worked out by hand."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...inputs.arrays import Floats
from .values import NOT_ATTEMPTED, Judgement, as_array, is_blank, right, wrong


class Pencil:
    """An exercise whose answer is a number, or a list of numbers.

    Parameters
    ----------
    right
        The right numbers.
    mistakes
        Advice, mapped to the wrong numbers that it fits.
    tolerance
        The error allowed. By default an answer may be rounded to two decimal places,
        as long as that leaves two significant figures.
    name
        What the verdict starts with.

    Examples
    --------
    >>> from lecture_code import Pencil, check
    >>> odds = Pencil(0.8 / 0.2, {"The ratio is upside down.": 0.2 / 0.8})
    >>> verdict = check(odds, 0.25)
    Your answer: not right yet. The ratio is upside down.
    """

    def __init__(
        self,
        right: ArrayLike,
        mistakes: Mapping[str, ArrayLike] | None = None,
        tolerance: float | None = None,
        *,
        name: str = "Your answer",
    ) -> None:
        numbers = _numbers(right)
        if numbers is None or numbers.size == 0 or not np.isfinite(numbers).all():
            raise ValueError(f"right must be one or more finite numbers, got {right!r}")
        if tolerance is not None and not tolerance >= 0:
            raise ValueError(f"tolerance must be at least 0, got {tolerance}")
        if not isinstance(mistakes, Mapping | None):
            raise TypeError("mistakes must be a dict, like {'advice': wrong_numbers}")
        self.right, self.tolerance, self.name = numbers, tolerance, name
        self.mistakes = {advice: self._mistake(v) for advice, v in (mistakes or {}).items()}

    def mark(self, answer: object, _sink: object = None) -> Judgement:
        if is_blank(answer):
            return NOT_ATTEMPTED
        if isinstance(answer, list | tuple) and any(map(is_blank, answer)):
            return Judgement(False, "partly done. Replace each ... with a number.")
        got = _numbers(answer)
        size = self.right.size
        if got is None or got.size != size:
            return wrong("Give one number." if size == 1 else f"Give a list of {size} numbers.")
        fits = self._fits(got, self.right)
        if fits.all():
            return right()
        for advice, numbers in self.mistakes.items():
            if self._fits(got, numbers).all():
                return wrong(advice)
        first = np.argmin(fits)
        given, exact = got[first], self.right[first]
        is_rounded = any(given == round(exact, places) for places in range(6))
        if is_rounded and abs(given - exact) < 0.2 * abs(exact):
            return wrong(f"{given:g} is close. Give more digits.")
        if self._fits((got + self.right) / 2, self.right)[first]:  # within twice the tolerance
            return wrong(f"{given:g} is close. Check its last digit, and how you rounded.")
        return wrong(f"Look again at {given:g}.")

    def _fits(self, got: Floats, target: Floats) -> NDArray[np.bool_]:
        allowed = _rounding_error(target) if self.tolerance is None else self.tolerance
        return np.abs(got - target) <= allowed + 1e-12 * np.abs(target)

    def _mistake(self, value: ArrayLike) -> Floats:
        numbers = _numbers(value)
        if numbers is None or numbers.size != self.right.size:
            raise ValueError(f"the mistake {value!r} must have as many numbers as right")
        if self._fits(numbers, self.right).all():
            raise ValueError(f"the mistake {value!r} would be marked right: lower the tolerance")
        return numbers


def _numbers(value: Any) -> Floats | None:
    array = as_array(value)
    return array.ravel() if array is not None and array.dtype.kind == "f" else None


def _rounding_error(numbers: Floats) -> Floats:
    """Just over half a unit in the second decimal place, or the second significant figure."""
    # Less than 1e-12 is taken to be a 0 with a rounding error.
    size = np.where(np.abs(numbers) < 1e-12, 1, np.abs(numbers))
    return 0.51 * np.minimum(0.01, 10 ** (np.floor(np.log10(size)) - 1))
