"""Exercises whose answer is a function."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cached_property
from typing import Any

import numpy as np

from .advice import Trial, describe_error, diagnose, is_a_starter, is_out_of_order
from .case import Case
from .values import (
    NOT_ATTEMPTED,
    Function,
    Judgement,
    is_blank,
    is_comparable,
    largest,
    right,
    text,
    told_apart,
    wrong,
)

_RANDOM_CASES = 60


class Code:
    """An exercise whose answer is a function.

    Parameters
    ----------
    right
        A right function. It may return a number, an array, a label, or a tuple of them.
        Numbers must match to five significant figures, or to within 1e-7. If all the right
        results are under 1, that 1e-7 shrinks with the largest of them.
    cases
        Small calls, simplest first. The first that fails is shown to the student.
    mistakes
        Pairs of a wrong function and its advice. An answer gets that advice only if it
        behaves like the wrong function on every plain case.
    random_case
        Takes a NumPy ``Generator`` and returns a ``Case``. It makes 60 more cases, the
        same ones each time. Without it, a wrong answer can pass by luck.
    forbidden
        Python functions that the answer may not call.
    keeps_inputs
        If true, an answer that changes an array given to it is wrong. If not, it gets
        a remark.
    name
        What the verdict starts with.

    Examples
    --------
    >>> from lecture_code import Case, Code, check
    >>> lead = Code(
    ...     lambda z: np.diff(np.sort(z))[-1],
    ...     [Case(z=[1.0, 3.0])],
    ...     [(np.ptp, "That is the lead over the last class.")],
    ...     random_case=lambda rng: Case(z=rng.integers(-9, 10, size=3)),
    ... )
    >>> print(check(lead, lambda z: max(z) - min(z)).passed)  # doctest: +ELLIPSIS
    Your answer: not right yet. That is the lead over the last class.
    ...
    False
    """

    def __init__(
        self,
        right: Function,
        cases: Case | Sequence[Case],
        mistakes: Sequence[tuple[Function, str]] = (),
        *,
        random_case: Callable[[np.random.Generator], Case] | None = None,
        forbidden: Sequence[Function] = (),
        keeps_inputs: bool = False,
        name: str = "Your answer",
    ) -> None:
        self.cases = [cases] if isinstance(cases, Case) else list(cases)
        self.mistakes = list(mistakes)
        if not callable(right):
            raise TypeError("right must be a function. For an answer in numbers, use Pencil")
        if not self.cases and not random_case:
            raise ValueError("give at least one Case: with none, every answer would pass")
        if not all(len(pair) == 2 and callable(pair[0]) for pair in self.mistakes):
            raise TypeError("mistakes must be a list of pairs, like [(wrong_function, 'advice')]")
        if not all(inspect.isfunction(inspect.unwrap(function)) for function in forbidden):
            raise TypeError("forbidden can only hold functions that are written in Python")
        self.right, self.random_case, self.name = right, random_case, name
        self.forbidden, self.keeps_inputs = forbidden, keeps_inputs

    def mark(self, answer: object) -> Judgement:
        if is_blank(answer):
            return NOT_ATTEMPTED
        if not callable(answer):
            return wrong("Pass the function itself, without calling it.")
        with _silence():
            mark, shown = self._judge(answer)
        # The student sees what one call prints, not what all do. nbgrader fails on any stderr.
        with redirect_stderr(sys.stdout):
            shown.run(answer)
        return mark

    def _judge(self, answer: Function) -> tuple[Judgement, Case]:
        scale = min(1, max(largest(value) for _, value in self._expected)) or 1
        trials = [Trial(case, value, case.run(answer), scale) for case, value in self._expected]
        first = trials[0]
        value, error, _ = first.outcome
        unwritten = value is ... or (value is None and error is None and is_a_starter(answer))
        if unwritten or isinstance(error, NotImplementedError):
            return NOT_ATTEMPTED, first.case
        if failed := next((trial for trial in trials if not trial.passed), None):
            plain = [trial for trial in trials if not trial.case.advice]
            advice = diagnose(answer, failed, plain, self.mistakes)
            return wrong(_report(advice, failed, answer)), failed.case
        if borrowed := self.forbidden and first.case.calls(answer, self.forbidden):
            advice = f"The result is right, but it comes from the ready-made {borrowed[0]}."
            return wrong(f"{advice} Please write it yourself."), first.case
        if changed := [name for trial in trials for name in trial.outcome.changed]:
            remark = (
                f"your function changed its input {changed[0]}. "
                "Assigning into an array, or using -=, changes the caller's array too."
            )
            if self.keeps_inputs:
                return wrong(f"The result is right, but {remark}"), first.case
            return right(f"But note that {remark}"), first.case
        return right(), first.case

    @cached_property
    def _expected(self) -> list[tuple[Case, Any]]:
        """Every case with its right result. Plain cases come first, and small before large."""
        rng, draw = np.random.default_rng(0), self.random_case
        drawn = [draw(rng) for _ in range(_RANDOM_CASES)] if draw else []
        if not all(isinstance(case, Case) for case in self.cases + drawn):
            raise TypeError("each case must be a Case, as in Case(z=[1.0, 3.0])")
        drawn.sort(key=lambda case: sum(getattr(v, "size", 1) for v in case.arguments.values()))
        cases = sorted(self.cases + drawn, key=lambda case: bool(case.advice))
        return [(case, self._right_result(case)) for case in cases]

    def _right_result(self, case: Case) -> Any:
        if is_out_of_order(case, self.right):
            raise ValueError(
                f"The exercise is faulty: a Case gives {', '.join(case.arguments)}. Give the "
                f"arguments in the order of {inspect.signature(self.right)}, and skip none."
            )
        value, error, _ = case.run(self.right)
        if error or not is_comparable(value):
            raise ValueError(
                f"The exercise is faulty: its right function gives {error or value!r} for "
                f"{case.arguments}. It must return numbers, labels, or a tuple of them."
            ) from error
        return value


@contextmanager
def _silence() -> Iterator[None]:
    with (
        open(os.devnull, "w", encoding="utf-8") as sink,
        redirect_stdout(sink),
        redirect_stderr(sink),
    ):
        yield


def _report(advice: str, trial: Trial, answer: Function) -> str:
    yours, expected = told_apart(trial.outcome.value, trial.expected)
    if error := trial.outcome.error:
        code = getattr(inspect.unwrap(answer), "__code__", None)
        yours = describe_error(error, code.co_filename if code else "")
    rows = [(name, text(value, 15)) for name, value in trial.case.arguments.items()]
    rows += [("yours", yours), ("expected", expected)]
    width = max(len(name) for name, _ in rows)
    lines = (f"{name:>{width}}: {shown}" for name, shown in rows)
    return "\n".join([advice, *(line.replace("\n", "\n  " + " " * width) for line in lines)])
