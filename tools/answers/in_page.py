"""Runs in the reader's browser, under Pyodide: execute one answer, then mark it."""

import base64
import inspect
import io
import json
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

import lecture_code
from lecture_code.classroom import READY_NAMES
from lecture_code.classroom.exercises import EXERCISES
from lecture_code.classroom.marking import Code, Pencil
from lecture_code.classroom.marking.advice import describe_error

from .isolation import execute, modules_restored

MOST_OUTPUT = 5000
_ANSWER = "<your answer>"
_EARLIER = "<an earlier answer>"

Show = Callable[[str], object]


class _Output(io.TextIOBase):
    """Passes on what is printed, up to a limit, so that an endless loop cannot flood the page."""

    def __init__(self, show: Show) -> None:
        self.show = show
        self.room = MOST_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = "\n[The rest of the output is left out.]" if len(text) > self.room else ""
            self.show(text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def respond(request: str, show: Show, hold: Show) -> str:
    """Take the arguments of ``_mark`` as JSON, and return its result as JSON.

    ``show`` gets what the reader should see printed. ``hold`` gets what all the test calls
    print, which the page shows only if one of them never ends.
    """
    output: Any = _Output(show)
    with (
        redirect_stdout(output),
        redirect_stderr(output),
        np.printoptions(precision=4, suppress=True),
    ):
        passed, message = _mark(**json.loads(request), held=_Output(hold))
    return json.dumps({"passed": passed, "message": message})


def _mark(
    name: str, marking: str, variable: str, code: str, earlier: list[str], held: Any
) -> tuple[bool, str]:
    """``marking`` is the packed cell of a chapter's own exercise, or empty for the book's."""
    with redirect_stdout(io.StringIO()):
        exercise = _exercise(name, marking)
        names = ready_names() | _functions_of(earlier)
    names.pop(variable, None)
    with modules_restored():
        try:
            if (value := execute(code, _ANSWER, names)) is not None and value is not ...:
                print(repr(value))
            if variable.isidentifier() and variable not in names:
                return False, f"Your code must define {variable}. Reset brings back the starter."
            answer = eval(variable, names)
            result = exercise.mark(answer, held)
        except BaseException as error:
            failure = error
        else:
            return result.passed, result.text[0].upper() + result.text[1:]
    return False, describe_error(failure, _ANSWER)


def _exercise(name: str, marking: str) -> Pencil | Code:
    names: dict[str, Any] = {}
    exec(base64.b64decode(marking), names)
    exercise = names[name] if marking else EXERCISES[name]
    if not isinstance(exercise, Pencil | Code):
        raise TypeError(f"{name} is not a Pencil or a Code")
    if isinstance(exercise, Code):
        exercise.expected  # noqa: B018 - worked out now, before an answer can change NumPy
    return exercise


def ready_names() -> dict[str, Any]:
    names = {ready: getattr(lecture_code, ready) for ready in READY_NAMES}
    # A cell pasted from a notebook ends in its own check line.
    return names | {"np": np, "__name__": "__main__", "check": lambda *_: None, "input": _no_input}


def _functions_of(answers: list[str]) -> dict[str, Any]:
    """Each answer runs among its own names, and lends only the functions that it defines."""
    lent: dict[str, Any] = {}
    for code in answers:
        names = ready_names() | lent
        with modules_restored(), suppress(BaseException):
            execute(code, _EARLIER, names)
        functions = {key: value for key, value in names.items() if inspect.isfunction(value)}
        lent |= {key: value for key, value in functions.items() if value.__globals__ is names}
    return lent


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input() cannot ask you anything here. Write the value in the code instead")
