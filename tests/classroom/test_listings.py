import ast
import functools
import inspect
import re

import pytest

from lecture_code import SoftmaxRegression, loss_and_gradient, minibatch_descent, show_source
from tools.contents import chapters
from tools.notebooks import read


@pytest.mark.parametrize("function", [loss_and_gradient, minibatch_descent])
def test_the_listing_is_the_real_code_with_a_short_docstring(function):
    listing = show_source(function).data.removeprefix("```python").removesuffix("```")
    shown, real = (ast.parse(text).body[0] for text in (listing, inspect.getsource(function)))
    assert list(map(ast.dump, shown.body[1:])) == list(map(ast.dump, real.body[1:]))
    assert ast.get_docstring(shown) == function.__doc__.splitlines()[0]


def test_no_listing_of_the_book_shows_plumbing():
    cells = [
        cell for path in chapters() for cell in read(path).cells if "show_source(" in cell.source
    ]
    assert cells
    for cell in cells:
        listing = cell.outputs[0].data["text/markdown"]
        assert not re.search(r"^@|\b(as_|check_|_)\w+\(|Floats|Array|->|raise ", listing, re.M)


class Awkward:
    @staticmethod
    @functools.cache
    def method(
        size: int = 2,  # in the header
        *rest: float,
        colon: str = ": ->",
    ) -> int:
        # Stays.
        return size

    def short(self): return 1  # fmt: skip


def test_only_decorators_and_annotations_are_left_out():
    assert show_source(Awkward).data.splitlines()[2:-1] == [
        "    def method(size=2, *rest, colon=': ->'):",
        "        # Stays.",
        "        return size",
        "",
        "    def short(self): return 1  # fmt: skip",
    ]


def test_a_method_is_dedented():
    assert "\ndef predict(" in show_source(SoftmaxRegression.predict).data
