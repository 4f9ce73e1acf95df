"""Showing the reader the code that they import."""

import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import Markdown


def show_source(obj: Callable[..., Any]) -> Markdown:
    """Return the source of a function or class, to display at the end of a cell.

    The docstring is cut to its first line, and bare decorators are left out.

    >>> from lecture_code import softmax
    >>> show_source(softmax).data.splitlines()[1]
    'def softmax(z: ArrayLike, axis: int = -1) -> Floats:'
    """
    source = textwrap.dedent(inspect.getsource(obj))
    source = re.sub(r"\A(@[\w.]+\n)+", "", source)
    source = re.sub(r'(:\n +"""[^\n"]+)\n.*?"""', r'\1"""', source, count=1, flags=re.DOTALL)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return Markdown(f"{fence}python\n{source}{fence}")
