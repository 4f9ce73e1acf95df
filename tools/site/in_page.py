"""Runs in the reader's browser, under Pyodide: execute one answer, then mark it."""

import ast
import io
import json
import linecache
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

import lecture_code
from lecture_code.classroom import READY_NAMES
from lecture_code.classroom.check import verdict_on
from lecture_code.classroom.marking.advice import describe_error

MOST_OUTPUT = 5000
_ANSWER, _EARLIER = "<your answer>", "<an earlier answer>"


class _Output(io.TextIOBase):
    """Passes on what is printed, up to a limit, so that an endless loop cannot flood the page."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self.show, self.room = show, MOST_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = "\n[The rest of the output is left out.]" if len(text) > self.room else ""
            self.show(text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def respond(request: str, show: Callable[[str], object]) -> str:
    """Take the arguments of ``_mark`` as JSON, and return its result as JSON."""
    output: Any = _Output(show)
    with (
        redirect_stdout(output),
        redirect_stderr(output),
        np.printoptions(precision=4, suppress=True),
    ):
        passed, message = _mark(**json.loads(request))
    return json.dumps({"passed": passed, "message": message})


def _mark(name: str, variable: str, code: str, earlier: list[str]) -> tuple[bool, str]:
    names = {ready: getattr(lecture_code, ready) for ready in READY_NAMES}
    # A cell pasted from a notebook ends in its own check line.
    names |= {"np": np, "__name__": "__main__", "check": lambda *_: None}
    for answer in earlier:
        with redirect_stdout(io.StringIO()), suppress(Exception):
            _execute(answer, _EARLIER, names)
    names.pop(variable, None)
    try:
        _execute(code, _ANSWER, names)
        if variable not in names:
            return False, f"Your code must define {variable}. Reset brings back the starter."
        verdict = verdict_on(name, names[variable])
    except BaseException as error:
        return False, describe_error(error, _ANSWER)
    return verdict.passed, verdict.message


def _execute(code: str, filename: str, names: dict[str, Any]) -> None:
    """Run code as a notebook does: the value of a last bare expression is shown."""
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    module = ast.parse(code, filename)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, filename, "exec"), names)
    if last:
        exec(compile(ast.Interactive([last]), filename, "single"), names)
