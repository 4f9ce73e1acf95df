"""``check``: mark a student's answer, and name the mistake in a wrong one."""

import difflib
from dataclasses import dataclass

from .exercises import EXERCISES
from .marking import NotAttemptedError


@dataclass(frozen=True)
class Verdict:
    """What ``check`` found. It is true if the answer is right."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """Show nothing: ``check`` has printed the message already."""


def check(name: str, answer: object) -> Verdict:
    """Print whether ``answer``, a number, list or function, solves the named exercise.

    The result has ``passed`` and ``message``. An unknown name raises ``ValueError``.

    >>> verdict = check("sigmoid_by_hand", [0.75, 0.25])
    sigmoid_by_hand: correct.
    >>> verdict = check("sigmoid_by_hand", ...)
    sigmoid_by_hand: not attempted yet.
    """
    if name not in EXERCISES:
        near = difflib.get_close_matches(str(name), EXERCISES, n=4, cutoff=0.5)
        advice = "Did you mean" if near else "Is it one of these:"
        raise ValueError(
            f"No exercise is called {name!r}. {advice} {', '.join(near or EXERCISES)}?"
        )
    try:
        fault = EXERCISES[name].fault_in(answer)
    except NotAttemptedError:
        verdict = Verdict(False, f"{name}: not attempted yet.")
    else:
        verdict = Verdict(
            not fault, f"{name}: not right yet. {fault}" if fault else f"{name}: correct."
        )
    print(verdict.message)
    return verdict
