"""One call of a student's function, and what came of it."""

import copy
import warnings
from typing import Any, NamedTuple

import numpy as np

from .values import Function, agrees


class Outcome(NamedTuple):
    value: Any
    error: BaseException | None
    changed: list[str]

    def is_like(self, other: "Outcome", scale: float) -> bool:
        if self.error or other.error:
            return type(self.error) is type(other.error)
        return agrees(self.value, other.value, scale)


class Case:
    """The arguments of one call, by name, in the function's order. Lists become arrays.

    A case that probes one fault, such as overflow, may start with ``advice``. That is
    given to an answer that fails here and passes every case without advice.

    >>> from lecture_code import Case
    >>> plain = Case(z=[1.0, 3.0], T=2.0)
    >>> probe = Case("The exponential overflows.", z=[1000.0, 0.0], T=1.0)
    """

    def __init__(self, advice: str = "", /, **arguments: Any) -> None:
        if not isinstance(advice, str):
            raise TypeError("give each argument its name, as in Case(z=[1.0, 3.0])")
        self.advice = advice
        self.arguments = {
            name: np.array(value) if isinstance(value, list) else value
            for name, value in arguments.items()
        }

    def run(self, function: Function) -> Outcome:
        arguments = copy.deepcopy(self.arguments)
        value, error = None, None
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            try:
                value = function(*arguments.values())
            except KeyboardInterrupt:  # how a notebook, or nbgrader, stops an endless loop
                raise
            except BaseException as raised:
                error = raised
        changed = [
            name
            for name, before in self.arguments.items()
            if isinstance(before, np.ndarray) and before.tobytes() != arguments[name].tobytes()
            if before.dtype != object
        ]
        return Outcome(value, error, changed)
