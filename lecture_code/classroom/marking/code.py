"""Exercises whose answer is a function."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cached_property
from typing import Any, TextIO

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
from .watching import borrowed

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
        Python functions that the answer may not call, and names of packages, such as "scipy".
    keeps_inputs
        If true, an answer that changes an array given to it is wrong. If not, it gets
        a remark.
    parts
        For partial credit in homework. Each takes a case's arguments, and says whether the
        case belongs to it. An answer earns an equal share for each part that it wholly passes.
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
        forbidden: Sequence[Function | str] = (),
        keeps_inputs: bool = False,
        parts: Sequence[Function] = (),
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
        if not all(isinstance(f, str) or inspect.isfunction(inspect.unwrap(f)) for f in forbidden):
            raise TypeError(
                "forbidden can only hold packages' names, and functions written in Python"
            )
        self.right = right
        self.random_case = random_case
        self.forbidden = forbidden
        self.keeps_inputs = keeps_inputs
        self.parts = parts
        self.name = name

    def mark(self, answer: object, sink: TextIO | None = None) -> Judgement:
        """``sink`` gets what all the test calls print."""
        if is_blank(answer):
            return NOT_ATTEMPTED
        if not callable(answer):
            return wrong("Pass the function itself, without calling it.")
        with open(os.devnull, "w", encoding="utf-8") as nowhere, _printing_to(sink or nowhere):
            mark, shown = self._judge(answer)
        # The student sees what one call prints, not what all do. nbgrader fails on any stderr.
        with redirect_stderr(sys.stdout):
            shown.run(answer)
        return mark

    def _judge(self, answer: Function) -> tuple[Judgement, Case]:
        scale = min(1, max(largest(value) for _, value in self.expected)) or 1
        trials = [Trial(case, value, case.run(answer), scale) for case, value in self.expected]
        first = trials[0]
        value, error, _ = first.outcome
        unwritten = value is ... or (value is None and error is None and is_a_starter(answer))
        if unwritten or isinstance(error, NotImplementedError):
            return NOT_ATTEMPTED, first.case
        # Borrowed work earns nothing, but a wrong result is the more useful thing to be told.
        source = self.forbidden and borrowed(answer, first.case, self.forbidden)
        if failed := next((trial for trial in trials if not trial.passed), None):
            plain = [trial for trial in trials if not trial.case.advice]
            advice = diagnose(answer, failed, plain, self.mistakes)
            credit = 0 if source else self._credit(trials)
            return wrong(_report(advice, failed, answer), credit), failed.case
        if source:
            advice = f"The result is right, but it comes from the {source}."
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

    def _credit(self, trials: Sequence[Trial]) -> float:
        """Return the share of the parts with no failed case. At least one part is always lost."""
        failed = [trial.case.arguments.values() for trial in trials if not trial.passed]
        lost = sum(any(part(*arguments) for arguments in failed) for part in self.parts)
        return 1 - max(lost, 1) / max(len(self.parts), 1)

    @cached_property
    def expected(self) -> list[tuple[Case, Any]]:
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
def _printing_to(sink: TextIO) -> Iterator[None]:
    with redirect_stdout(sink), redirect_stderr(sink):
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
