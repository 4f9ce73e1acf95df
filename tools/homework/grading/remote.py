"""The grader's side of a student's process: their functions, called from outside."""

import builtins
import json
import operator
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import Any

import cloudpickle
import numpy as np
import psutil

from ...answers import student
from ...answers.wire import decode
from ...paths import ROOT

_LONGEST_REPLY = 50_000_000
_SECONDS_TO_START = 60
_SETTINGS = {
    "PYTHONPATH": str(ROOT),
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OPENBLAS_NUM_THREADS": "1",
    "NBGRADER_EXECUTION": "autograde",
}


class Stopped(KeyboardInterrupt):
    """The student's process ran out of time, or died. ``check`` lets only an interrupt through."""


class StudentProcess:
    """Runs cells, and after a crash starts again with those that ran to their end."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self._folder = folder
        self._seconds = seconds
        self._deadline = 0.0
        self._history: list[tuple[Any, ...]] = []
        self._process: subprocess.Popen[bytes] | None = None

    def start_clock(self) -> None:
        """Make sure that the process runs, and give it the time for one cell."""
        if not self._process:
            self._start()
        self._deadline = time.monotonic() + self._seconds

    def run(self, *request: Any) -> dict[str, Any]:
        """Send a request that must be repeated if the process is started again."""
        self.start_clock()
        reply = self.ask(*request)
        self._history.append(request)
        return reply

    def values(self, names: set[str]) -> dict[str, Any]:
        replies = {name: self.ask("look_up", name) for name in names}
        return {name: self.decoded(r["value"]) for name, r in replies.items() if "value" in r}

    def decoded(self, data: Any) -> Any:
        return decode(data, lambda number: RemoteObject(self, number))

    def ask(self, *request: Any) -> dict[str, Any]:
        if not self._process:
            raise Stopped("Your code was stopped.")
        self._requests.put(cloudpickle.dumps(request))
        try:
            return dict(
                json.loads(self._replies.get(timeout=max(0, self._deadline - time.monotonic())))
            )
        except Empty:
            self.close()
            raise Stopped(
                f"Stopped after {self._seconds:g} seconds. Is there a loop that never ends?"
            ) from None
        except (TypeError, ValueError):
            self.close()
            raise Stopped(
                "Your code made Python crash, or gave a result that is far too large."
            ) from None

    def close(self) -> None:
        if self._process:
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    child.kill()
            self._process.kill()
            self._process.wait()
            self._requests.put(b"")
            self._process = None

    def _start(self) -> None:
        command = [sys.executable, "-P", "-c", f"from {student.__name__} import serve; serve()"]
        settings = os.environ | _SETTINGS | {"IPYTHONDIR": str(self._folder / ".ipython")}
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=self._folder, env=settings
        )
        self._requests: Queue[bytes] = Queue()
        self._replies: Queue[bytes] = Queue()
        Thread(
            target=_relay, args=(self._process, self._requests, self._replies), daemon=True
        ).start()
        self._deadline = time.monotonic() + _SECONDS_TO_START + self._seconds * len(self._history)
        try:
            self.ask("next_question")
        except Stopped:
            raise RuntimeError("The Python that runs students' code could not start.") from None
        for request in self._history:
            self.ask(*request)


def _relay(process: Any, requests: Queue[bytes], replies: Queue[bytes]) -> None:
    """Pipes have no time limit of their own, so a thread waits on them."""
    with suppress(OSError), process.stdin, process.stdout:
        while request := requests.get():
            process.stdin.write(request)
            process.stdin.flush()
            replies.put(process.stdout.readline(_LONGEST_REPLY))
    replies.put(b"")


class RemoteObject:
    """A student's function or object. It can be used from here, but cannot decide a comparison."""

    def __init__(self, process: StudentProcess, number: int) -> None:
        self._process = process
        self._number = number
        #: ``check`` reads this, to see whether a forbidden function was used.
        self.functions_called: set[str] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        return student.referred_to, (self._number,)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._apply(self, *args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._apply(getattr, self, name)

    def __getitem__(self, key: Any) -> Any:
        return self._apply(operator.getitem, self, key)

    def __len__(self) -> int:
        return int(self._apply(len, self))

    def __bool__(self) -> bool:
        return True

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        values = self._apply(np.asarray, self)
        if isinstance(values, RemoteObject):
            raise TypeError("this is not an array")
        return np.asarray(values, dtype)

    def __repr__(self) -> str:
        return str(self._apply(repr, self))

    def _apply(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        reply = self._process.ask("call", function, args, kwargs)
        print(reply["printed"], end="")
        self.functions_called.update(reply["called"])
        for array, after in zip(args, reply["arrays"], strict=True):
            if after and array.flags.writeable:
                array[...] = self._process.decoded(after)
        if "error" in reply:
            raise _like(*reply["error"])
        return self._process.decoded(reply["value"])


def _like(kind: str, message: str, name: str | None) -> Exception:
    """Make an error of the same name, and of the same type if that is an ordinary built-in one."""
    base: Any = getattr(builtins, kind, None)
    is_ordinary = isinstance(base, type) and issubclass(base, Exception) and "Unicode" not in kind
    error: Exception = type(kind, (base if is_ordinary else Exception,), {"name": name})(message)
    return error
