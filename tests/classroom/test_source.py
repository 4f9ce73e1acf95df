import ast
import inspect

import pytest

from lecture_code import SoftmaxRegression, loss_and_gradient, minibatch_descent, show_source


@pytest.mark.parametrize("function", [loss_and_gradient, minibatch_descent])
def test_the_listing_is_the_real_code_with_a_short_docstring(function):
    listing = show_source(function).data.removeprefix("```python").removesuffix("```")
    shown, real = (ast.parse(text).body[0] for text in (listing, inspect.getsource(function)))
    assert list(map(ast.dump, shown.body[1:])) == list(map(ast.dump, real.body[1:]))
    assert ast.get_docstring(shown) == function.__doc__.splitlines()[0]


def test_a_method_is_dedented():
    assert "\ndef predict(" in show_source(SoftmaxRegression.predict).data
