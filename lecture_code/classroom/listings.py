"""Showing the reader the code that they import."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import Markdown


def show_source(obj: Callable[..., Any]) -> Markdown:
    """Return the source of a function or class, to display at the end of a cell.

    The docstring is cut to its first line. Functions' decorators and annotations are
    left out; in this package, the decorators convert and check the input.

    >>> from lecture_code import softmax, show_source
    >>> show_source(softmax).data.splitlines()[1]
    'def softmax(z, axis=-1):'
    """
    source = _with_plain_headers(textwrap.dedent(inspect.getsource(obj)))
    source = re.sub(r'(:\n +r?"""[^\n"]+)\n.*?"""', r'\1"""', source, count=1, flags=re.DOTALL)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return Markdown(f"{fence}python\n{source}{fence}")


def _with_plain_headers(source: str) -> str:
    """Rewrite only each ``def`` line, so that the bodies keep their comments and layout."""
    lines = source.splitlines(keepends=True)
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for function in sorted(functions, key=lambda node: -node.lineno):
        start, end = _first_line(function), _first_line(function.body[0])
        if end < function.lineno:  # the body is on the def's own line
            continue
        while lines[end - 1].strip()[:1] in ("", "#"):
            end -= 1
        for node in ast.walk(function.args):
            if isinstance(node, ast.arg):
                node.annotation = None
        indent = lines[start][: function.col_offset]
        lines[start:end] = [f"{indent}def {function.name}({ast.unparse(function.args)}):\n"]
    return "".join(lines)


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])]) - 1
