"""Noticing that an answer calls a function that it was meant to write."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

from .case import Case
from .values import Function


@contextmanager
def noting_calls(called: set[str]) -> Iterator[None]:
    """Add the full name of each Python function that runs, such as "scipy.special.softmax"."""

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            called.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}")

    previous = sys.getprofile()
    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(previous)


def borrowed(answer: Function, case: Case, forbidden: Sequence[Function | str]) -> str:
    """Name the first forbidden function or package that the answer calls, if there is one."""
    # An answer that runs in another process keeps this set itself.
    called: set[str] = getattr(answer, "functions_called", set())
    with noting_calls(called):
        case.run(answer)
    for each in forbidden:
        if isinstance(each, str):
            if any(name.startswith(f"{each}.") for name in called):
                return f"package {each}"
        elif f"{each.__module__}.{each.__qualname__}" in called:
            return f"ready-made {each.__name__}"
    return ""
