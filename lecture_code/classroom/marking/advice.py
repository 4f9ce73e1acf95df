"""Saying what is wrong with a function, but only where every case bears it out."""

import dis
import inspect
import traceback
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from .case import Case, Outcome
from .values import Function, agrees, as_array

_SHAPE_CLUES = ("matmul", "not aligned", "broadcast", "dimension")


class Trial(NamedTuple):
    case: Case
    expected: Any
    outcome: Outcome
    scale: float

    @property
    def passed(self) -> bool:
        return self.gave(self.expected)

    def gave(self, value: Any) -> bool:
        return self.outcome.error is None and agrees(self.outcome.value, value, self.scale)


def diagnose(
    answer: Function,
    failed: Trial,
    trials: Sequence[Trial],
    mistakes: Sequence[tuple[Function, str]],
) -> str:
    """Advise on ``failed``. ``trials`` are the answer's trials on all the plain cases."""
    value, error, _ = failed.outcome
    if isinstance(error, SystemExit):
        return "Your function tried to exit Python. Use return to give its result."
    if error is None and value is None:
        return "Your function returns nothing here. Is a return missing?"
    if failed.case.advice:
        return failed.case.advice
    for mistake, advice in mistakes:
        if _behaves_like(mistake, trials):
            return advice
    if is_out_of_order(failed.case, answer):
        return f"Take the arguments in this order: {', '.join(failed.case.arguments)}."
    if advice := next(_slips(trials), ""):
        return advice
    if error is None and (unused := unused_arguments(answer)):
        return f"Your function leaves {' and '.join(unused)} unused."
    if error is not None:
        if "Python scalars" in str(error):
            return "The math module takes one number at a time. Use NumPy's function."
        if any(clue in str(error) for clue in _SHAPE_CLUES):
            return "The shapes do not fit. Print them, and check each axis and each transpose."
        return "Your function raised an error."
    got, expected = as_array(value), as_array(failed.expected)
    if got is not None and expected is not None and got.shape != expected.shape:
        wanted = expected.shape if expected.ndim else "one value"
        return f"The result has shape {got.shape}, and should be {wanted}."
    return "Work this input through by hand, and compare each step."


def _behaves_like(mistake: Function, trials: Sequence[Trial]) -> bool:
    """Two functions that merely both raise an error are not alike: it must be the same one."""
    same_wrong_value, same_errors = False, True
    for trial in trials:
        outcome = trial.case.run(mistake)
        if not trial.outcome.is_like(outcome, trial.scale):
            return False
        same_wrong_value |= outcome.error is None and not trial.passed
        same_errors &= str(outcome.error) == str(trial.outcome.error)
    return same_wrong_value or same_errors


def _slips(trials: Sequence[Trial]) -> Iterator[str]:
    """Yield advice for the faults that any function of numbers can have."""
    pairs = [(trial, as_array(trial.expected)) for trial in trials]
    numbers = [(trial, e) for trial, e in pairs if e is not None and e.dtype.kind == "f"]
    if len(numbers) < len(trials):
        return
    if all(trial.gave(-expected) for trial, expected in numbers):
        yield "The sign is flipped."
    if all(trial.gave(expected.T) for trial, expected in numbers):
        yield "The result is transposed."
    for places in range(1, 7):
        if all(trial.gave(np.round(expected, places)) for trial, expected in numbers):
            yield "Do not round the result. Return it with all its digits."


def is_out_of_order(case: Case, function: Function) -> bool:
    """Would one of the case's names arrive as another of the function's parameters?"""
    formula = inspect.unwrap(function)
    if not inspect.isfunction(formula):
        return False
    names = list(inspect.signature(formula).parameters)
    return any(name in names and names.index(name) != i for i, name in enumerate(case.arguments))


def unused_arguments(function: Function) -> list[str]:
    if not inspect.isfunction(function):
        return []
    code = function.__code__
    used = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            used |= set(step.argval) if isinstance(step.argval, tuple) else {step.argval}
    required = code.co_argcount - len(function.__defaults__ or ())
    return [name for name in code.co_varnames[:required] if name not in used]


def is_a_starter(function: Function) -> bool:
    """A body of ``...`` or ``pass`` uses no argument and no name."""
    return inspect.isfunction(function) and not any(
        "FAST" in step.opname or "GLOBAL" in step.opname for step in dis.get_instructions(function)
    )


def describe_error(error: BaseException, filename: str) -> str:
    """Give the error, and the last line of the student's file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.lineno, frame.line) for frame in frames if frame.filename == filename]
    reason = str(error)
    if isinstance(error, SyntaxError) and error.filename == filename:
        reason, places = error.msg, [(error.lineno, error.text)]
    described = f"{type(error).__name__}: {reason}".rstrip(": ")
    for number, line in places[-1:]:
        described += f"\nline {number}: {line or ''}".rstrip()
    return f"{described}\n{_python_advice(error)}".rstrip()


def _python_advice(error: BaseException) -> str:
    """Translate the notation of mathematics, or of another language, into Python's."""
    if "for ^" in str(error) or "bitwise_xor" in str(error):
        return "In Python a power is written **, as in x ** 2. For e to the z, write np.exp(z)."
    name = getattr(error, "name", None) or ""
    if name == "ln":
        return "The natural logarithm is np.log."
    if isinstance(error, NameError) and name in ("true", "false", "none"):
        return f"Python writes it {name.title()}."
    if isinstance(error, NameError) and hasattr(np, name):
        return f"Did you mean np.{name}?"
    return ""
