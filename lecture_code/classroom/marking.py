"""The two kinds of exercise, and how a wrong answer is matched to a known mistake."""

import copy
import dis
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats

Function = Callable[..., Any]

_SHAPE_ADVICE = {
    "matmul": "Check the shapes. Is the 1 for the intercept missing, or a transpose?",
    "not aligned": "Check the shapes. Is the 1 for the intercept missing, or a transpose?",
    "broadcast": "Check the shapes. A sum or maximum of each row needs axis=1, keepdims=True.",
}


class NotAttemptedError(Exception):
    """The answer is still the starter."""


def _is_blank(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(_is_blank(item) for item in value)
    return value is None or value is ...


def _numbers(value: Any) -> Floats | None:
    try:
        return None if isinstance(value, str) else np.array(value, dtype=float)
    except (TypeError, ValueError):
        return None


def _agree(got: Floats, expected: Floats, tolerance: float) -> bool:
    one_number = got.size == expected.size == 1
    same_shape = one_number or got.shape == expected.shape
    return same_shape and np.allclose(got, expected, rtol=1e-5, atol=tolerance, equal_nan=True)


def _text(value: Any) -> str:
    return np.array2string(np.asarray(value), precision=4, separator=", ").replace("\n", "")


@dataclass
class Pencil:
    """An answer of one or more numbers. ``mistakes`` maps advice to the numbers it fits."""

    right: ArrayLike
    mistakes: dict[str, ArrayLike] = field(default_factory=dict)
    tolerance: float = 0.0051  # two decimal places

    def fault_in(self, answer: object) -> str | None:
        if _is_blank(answer):
            raise NotAttemptedError
        got, right = _numbers(answer), np.array(self.right, dtype=float).ravel()
        if got is None or got.size != right.size:
            return f"Give {'one number' if right.size == 1 else f'a list of {right.size} numbers'}."
        got = got.ravel()
        if _agree(got, right, self.tolerance):
            return None
        for advice, values in self.mistakes.items():
            if _agree(got, np.ravel(values), self.tolerance):
                return advice
        first = np.argmin(np.isclose(got, right, atol=self.tolerance))
        if abs(got[first] - right[first]) < 0.03 * min(1, abs(right[first])):
            return f"{got[first]:g} is close. Keep more decimal places until the end."
        return f"Look again at {got[first]:g}, and try the hint."


class Case:
    """One call's arguments, with the ``advice`` for an answer that first fails here."""

    def __init__(self, advice: str = "", /, **arguments: Any) -> None:
        self.advice = advice
        self.arguments = {
            name: np.array(value) if isinstance(value, list) else value
            for name, value in arguments.items()
        }

    def run(self, function: Function) -> tuple[Any, list[str]]:
        """Return the result, or the exception, and the names of the arguments changed."""
        arguments = copy.deepcopy(self.arguments)
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            try:
                result = function(*arguments.values())
            except Exception as error:
                result = error
        return result, [n for n, v in arguments.items() if not np.array_equal(v, self.arguments[n])]

    def same_result(self, one: Function, other: Function) -> bool:
        first, second = _numbers(self.run(one)[0]), _numbers(self.run(other)[0])
        return first is not None and second is not None and _agree(first, second, 1e-7)


@dataclass
class Code:
    """A function, tried on ``cases`` from the smallest up.

    ``mistakes`` pairs a wrong function with the advice for answers that behave like it.
    """

    right: Function
    cases: Sequence[Case]
    mistakes: Sequence[tuple[Function, str]] = ()

    def fault_in(self, answer: object) -> str | None:
        if _is_blank(answer):
            raise NotAttemptedError
        if not callable(answer):
            return "Pass the function itself, without calling it."
        for case in self.cases:
            result, changed = case.run(answer)
            unwritten = result is ... or (result is None and not _has_a_body(answer))
            if unwritten or isinstance(result, NotImplementedError):
                raise NotAttemptedError
            got, expected = _numbers(result), np.array(case.run(self.right)[0], dtype=float)
            if got is None or not _agree(got, expected, 1e-7):
                advice = self._diagnose(answer, case, result, expected)
                outcome = _describe(result, answer) if got is None else _text(result)
                return _report(advice, case, yours=outcome, expected=_text(case.run(self.right)[0]))
            if changed:
                return _report(
                    f"The result is right, but your function changed its input {changed[0]}. "
                    "Assigning into an array, or using -=, changes the caller's copy too.",
                    case,
                )
        return None

    def _diagnose(self, answer: Function, case: Case, result: Any, expected: Floats) -> str:
        if result is None:
            return "Your function returns nothing here. Is a return missing?"
        if case.advice:
            return case.advice
        if isinstance(result, Exception):
            advice = (text for clue, text in _SHAPE_ADVICE.items() if clue in str(result))
            return next(advice, "Your function raised an error.")
        suspects = [pair for pair in self.mistakes if case.same_result(answer, pair[0])]
        if suspects:
            return max(
                suspects, key=lambda pair: sum(c.same_result(answer, pair[0]) for c in self.cases)
            )[1]
        got = _numbers(result)
        if got is not None and got.shape != expected.shape:
            return f"The result has shape {got.shape}, not {expected.shape}."
        return "Work this input through by hand, and compare each step."


def _has_a_body(function: Function) -> bool:
    """Does it use an argument or a name? A starter's ``...`` or ``pass`` does not."""
    if not hasattr(function, "__code__"):
        return True
    return any(re.search("FAST|GLOBAL", step.opname) for step in dis.get_instructions(function))


def _describe(result: object, answer: Function) -> str:
    if not isinstance(result, Exception):
        return textwrap.shorten(repr(result), 80)
    code = getattr(answer, "__code__", None)
    frames = traceback.extract_tb(result.__traceback__)
    lines = [frame.line for frame in frames if code and frame.filename == code.co_filename]
    place = f", in: {lines[-1]}" if lines and lines[-1] else ""
    return f"{type(result).__name__}: {result}{place}"


def _report(advice: str, case: Case, **results: str) -> str:
    rows = {name: _text(value) for name, value in case.arguments.items()} | results
    return "\n".join([advice, *(f"  {name:>8}: {text}" for name, text in rows.items())])
