"""What the appendices claim, against other libraries."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture_code
from tools.markdown import code_blocks
from tools.notebooks import read
from tools.paths import BOOK


def definitions(notebook, *functions):
    """Run the cells that define these functions."""
    names = {"np": np} | {name: getattr(lecture_code, name) for name in ("aug", "softmax")}
    for cell in notebook.cells:
        if cell.cell_type == "code" and any(f"def {name}(" in cell.source for name in functions):
            exec(cell.source, names)
    return names


def test_the_pytorch_listing_takes_the_same_step_as_the_numpy_cells(mnist):
    torch = pytest.importorskip("torch", reason="PyTorch is not a dependency of the book")
    notebook = read(BOOK / "A_hidden_layer.ipynb")
    names = definitions(notebook, "forward", "gradients")
    prose = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    (listing,) = [block for block in code_blocks(prose) if "import torch" in block]
    torch.manual_seed(0)
    exec(listing, names)
    layers = names["network"][::2]

    def as_ours(pick):
        return [np.column_stack([pick(layer.bias), pick(layer.weight)]) for layer in layers]

    for rows in (slice(100), slice(100, 200)):  # the second would show a gradient left over
        X, y = mnist.X_train[rows], mnist.y_train[rows]
        before = as_ours(torch.Tensor.detach)
        expected = names["gradients"](*before, X, y)
        names["train_on_batch"](X, y, 0.5)
        found = as_ours(lambda part: part.grad), as_ours(torch.Tensor.detach)
        for start, ours, theirs, after in zip(before, expected, *found, strict=True):
            assert_allclose(theirs, ours, atol=1e-6)
            assert_allclose(after, start - 0.5 * ours, atol=1e-6)


def test_attention_is_pytorchs():
    torch = pytest.importorskip("torch", reason="PyTorch is not a dependency of the book")
    attention = definitions(read(BOOK / "B_next_letter.ipynb"), "attention")["attention"]
    given = np.random.default_rng(0).normal(size=(3, 7, 4))
    theirs = torch.nn.functional.scaled_dot_product_attention(*torch.tensor(given), is_causal=True)
    assert_allclose(attention(*given)[1], theirs)


def test_the_names_are_distinct_and_plain():
    names = lecture_code.load_names()
    assert len(set(names)) == len(names) == 5163
    assert set("".join(names)) == set("abcdefghijklmnopqrstuvwxyz")
