"""The process that runs one student's cells. It holds no test and no right answer.

It reads pickled requests from the grader on standard input, and writes a line of JSON for each.
"""

import io
import json
import os
import pickle
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from lecture_code import check
from lecture_code.classroom.marking.advice import describe_error
from lecture_code.classroom.marking.watching import noting_calls

from .isolation import modules_restored
from .wire import encode

_MOST_TEXT = 5000
_MOST_PICTURES = 10
_MOST_BYTES_OF_MEMORY = 4 << 30

#: What the grader has been given numbers for, since it is not plain data.
objects: list[Any] = []


class _Shell(InteractiveShell):
    """Runs cells as Jupyter does, but installs nothing, and leaves errors to its caller."""

    def system(self, command: str) -> None:
        pass

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def showtraceback(self, *_: Any, **__: Any) -> None:
        pass

    showsyntaxerror = showindentationerror = showtraceback


class _FirstPart(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_TEXT - self.tell())])
        return len(text)


class _Student:
    def __init__(self) -> None:
        self.shell = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
        # IPython's own exit() does not stop the cell.
        self.shell.user_ns.update(exit=sys.exit, quit=sys.exit)
        # In the student's own kernel, an earlier test cell has imported it.
        self.shell.user_ns.update(check=check)
        self.question = ExitStack()
        self.next_question()

    def next_question(self) -> dict[str, Any]:
        self.question.close()
        self.question.enter_context(modules_restored())
        return {}

    def run_cell(self, code: str) -> dict[str, Any]:
        with capture_output(stdout=False, stderr=False) as shown:
            result = self.shell.run_cell(code)
        pictures = [
            output.data["image/png"] for output in shown.outputs if "image/png" in output.data
        ]
        for output in shown.outputs:
            if "image/png" not in output.data:
                print(output.data.get("text/plain", ""))
        if error := result.error_before_exec or result.error_in_exec:
            print(describe_error(error, getattr(error, "filename", None) or ""))
        return {"pictures": pictures[:_MOST_PICTURES]}

    def look_up(self, name: str) -> dict[str, Any]:
        names = self.shell.user_ns
        return {"value": _encoded(names[name])} if name in names else {}

    def call(self, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        """Also return the arrays that it was given, in case it changed them, and what it called."""
        called: set[str] = set()
        try:
            with noting_calls(called), np.errstate(all="ignore"):
                value = function(*args, **kwargs)
            reply = {"value": _encoded(value)}
        except BaseException as error:
            reply = {
                "error": [
                    type(error).__name__,
                    str(error)[:_MOST_TEXT],
                    getattr(error, "name", None),
                ]
            }
        arrays = [
            _encoded(a) if isinstance(a, np.ndarray) and a.dtype != object else None for a in args
        ]
        return reply | {"arrays": arrays, "called": sorted(called)}


def referred_to(number: int) -> Any:
    return objects[number]


def _encoded(value: Any) -> Any:
    def refer(item: Any) -> int:
        objects.append(item)
        return len(objects) - 1

    return encode(value, refer)


def serve() -> None:
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES_OF_MEMORY,) * 2)
    dumps = json.dumps  # kept, in case a student's code replaces it
    student = _Student()
    while True:
        method, *arguments = pickle.load(requests)
        with redirect_stdout(_FirstPart()) as printed, redirect_stderr(printed):
            reply = getattr(student, method)(*arguments)
        replies.write(dumps(reply | {"printed": printed.getvalue()}, default=str) + "\n")
        replies.flush()
