"""Runs in the reader's browser: the lab's requests, answered with what the page should draw.

The page asks for a run a little at a time, so that it can stop. It keeps the weights itself.
"""

import base64
import io
import json
import time
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import Any

import numpy as np

from lecture_code.classroom.lab import Lab, Run
from lecture_code.classroom.marking.advice import describe_error
from lecture_code.features import as_tiles
from lecture_code.inputs.arrays import Floats

from .in_page import ready_names
from .isolation import execute, modules_restored

_SECONDS_PER_REQUEST = 0.15
_NO_MEMORY = "The run ended for lack of memory. Try fewer images, or a smaller batch."

_lab = cache(Lab)


class _Current:
    """The run under way. As the module's own names, these would be undone after each request."""

    steps: Iterator[Run] | None = None
    titles: tuple[str, ...] = ()


def respond(request: str) -> str:
    """Take an action's name and arguments as JSON. A failure gives a ``message``."""
    arguments = json.loads(request)
    action = _ACTIONS[arguments.pop("action")]
    # A print in the reader's code would come once for every batch.
    with modules_restored(), redirect_stdout(_Nowhere()), redirect_stderr(_Nowhere()):
        try:
            reply = action(**arguments)
        except MemoryError:
            reply = {"message": _NO_MEMORY}
        except BaseException as error:
            reply = {"message": _described(error)}
    return json.dumps(reply)


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def _described(error: BaseException) -> str:
    """Name the exercise whose code the error passed through last."""
    plain = describe_error(error, "")
    for title in _Current.titles:
        if (placed := describe_error(error, title)) != plain:
            return f"The run ended with an error in {title}.\n{placed}"
    return f"The run ended with an error.\n{plain}"


def _start(answers: list[dict[str, str]], settings: dict[str, Any]) -> dict[str, Any]:
    """``answers`` holds the title, code and variable of the softmax, the gradient and the step."""
    _Current.steps = None
    _Current.titles = tuple(answer["title"] for answer in answers)
    names = ready_names()
    functions = []
    for answer in answers:
        names = dict(names)
        execute(answer["code"], answer["title"], names)
        if not callable(function := names.get(answer["variable"])):
            return {"message": f"{answer['title']} must define {answer['variable']}."}
        functions.append(function)
        if len(functions) == 1:
            names = names | {"softmax": function}
    _Current.steps = _lab().steps(*functions, **settings)
    return _advance()


def _advance() -> dict[str, Any]:
    if _Current.steps is None:
        return {"message": "The run ended, since Python had to start again."}
    deadline = time.monotonic() + _SECONDS_PER_REQUEST
    if (run := next(_Current.steps, None)) is None:
        return {"finished": True}
    # Each step changes the same run.
    while time.monotonic() < deadline and next(_Current.steps, None):
        pass
    if run.problem:
        return _as_reply(run) | {"message": run.problem}
    return _as_reply(run)


def _as_reply(run: Run) -> dict[str, Any]:
    slopes = run.W[:, 1:]
    pictures = slopes.reshape(-1, 28, 28) if slopes.shape[1] == 784 else as_tiles(slopes)
    file = io.BytesIO()
    np.save(file, run.W)
    return {
        "prepared": run.prepared,
        "epochs": run.epochs,
        "losses": run.losses,
        "accuracies": run.accuracies,
        "percent": np.int8(100 * (pictures / (np.abs(pictures).max() or 1))).tolist(),
        "weights": base64.b64encode(file.getvalue()).decode(),
    }


def _loaded(weights: str) -> Floats:
    return np.asarray(np.load(io.BytesIO(base64.b64decode(weights))))


def _read(weights: str, pixels: list[float]) -> dict[str, Any]:
    (p,) = _lab().probabilities(_loaded(weights), 255 * np.array([pixels]))
    return {"probabilities": p.tolist(), "digit": int(p.argmax())}


def _errors(weights: str) -> dict[str, Any]:
    images, labels, answers = _lab().worst_errors(_loaded(weights))
    return {"images": images.tolist(), "labels": labels.tolist(), "answers": answers.tolist()}


def _test(weights: str) -> dict[str, Any]:
    return {"accuracy": _lab().test_accuracy(_loaded(weights))}


_ACTIONS: dict[str, Any] = {
    "start": _start,
    "advance": _advance,
    "read": _read,
    "errors": _errors,
    "test": _test,
}
