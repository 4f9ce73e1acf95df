"""Keeping one answer from changing what the next one sees."""

import ast
import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np


@contextmanager
def modules_restored() -> Iterator[None]:
    """Undo assignments to the names in any loaded module, such as ``np.exp = z``."""
    before = [(vars(m), dict(vars(m))) for m in list(sys.modules.values()) if type(m) is ModuleType]
    recursion_limit = sys.getrecursionlimit()
    try:
        with np.errstate(), np.printoptions():
            yield
    finally:
        for names, original in before:
            names.update(original)
        sys.setrecursionlimit(recursion_limit)


def execute(code: str, filename: str, names: dict[str, Any]) -> Any:
    """Run code as a notebook's cell, and return the value of a last bare expression."""
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    module = ast.parse(code, filename)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(module, filename, "exec"), names)
    module.body.pop()
    exec(compile(module, filename, "exec"), names)
    return eval(compile(ast.Expression(last.value), filename, "eval"), names)
