"""``check``: mark a student's answer, and name the mistake in a wrong one."""

import difflib
from dataclasses import dataclass

from .exercises import EXERCISES
from .marking import Code, Pencil


@dataclass(frozen=True)
class Verdict:
    """What ``check`` found. It is true if the answer is right."""

    passed: bool
    message: str
    #: The share of its points that a wrong answer still earns in homework.
    credit: float = 0

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """Show nothing: ``check`` has printed the message already."""


def check(exercise: str | Pencil | Code, answer: object) -> Verdict:
    """Print whether ``answer``, a number, list or function, solves the exercise.

    ``exercise`` is the name of one of the book's, or your own ``Pencil`` or ``Code``.
    An unknown name raises ``ValueError``. The result has ``passed`` and ``message``,
    and is true only if the answer is right, so ``assert check(...)`` is a test.

    >>> verdict = check(Pencil(1 / 3, name="a third"), 0.33)
    a third: correct.
    >>> verdict = check("sigmoid_by_hand", ...)
    sigmoid_by_hand: not attempted yet.
    """
    if isinstance(exercise, str):
        name = exercise
        exercise = _find(name)
    elif isinstance(exercise, Pencil | Code):
        name = exercise.name
    else:
        raise TypeError("check takes the exercise first: a name in quotes, a Pencil or a Code")
    passed, text, credit = exercise.mark(answer)
    verdict = Verdict(passed, f"{name}: {text}", credit)
    print(verdict.message)
    return verdict


def _find(name: str) -> Pencil | Code:
    if name not in EXERCISES:
        near = difflib.get_close_matches(name, EXERCISES, n=4, cutoff=0.5)
        advice = "Did you mean" if near else "Is it one of these:"
        raise ValueError(
            f"No exercise is called {name!r}. {advice} {', '.join(near or EXERCISES)}?"
        )
    return EXERCISES[name]
