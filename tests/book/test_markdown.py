"""Markdown in other forms than our own chapters use."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tools import edition
from tools.formulas import formulas
from tools.kit.outline import slides
from tools.markdown import code_blocks


def notebook(text):
    return new_notebook(cells=[new_markdown_cell(text)])


def test_a_comment_or_link_that_is_shown_as_code_is_left_alone():
    text = "`<!-- if x -->` and `[a](gone.md)`\n\n```text\n<!-- slide a: A\n-->\n```"
    assert edition.markdown(text) == text
    assert not slides(notebook(text))


@pytest.mark.parametrize("before", ["Words.\n\n", "Words.\n", "Words. ", "- Words.\n\n  ", "<p>\n"])
def test_a_slide_is_found_wherever_its_comment_starts(before):
    text = f"{before}<!-- slide a: Title\nBody\n-->\n\nNotes."
    if before.startswith("-"):
        text = text.replace("\nBody\n", "\n  Body\n  ")
    assert edition.markdown(text) == f"{before}Notes."
    assert "Body" in slides(notebook(text))["a"].body


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<!-- slide a: Never closed\n\nWords.", "has no -->"),
        ("<!-- slide two words: Title\n-->", "A slide starts like"),
        ("Words <!-- slide a: Title\n\nBody -->", "start its own line"),
        ("<!-- if solutions -->\nThe answer.", "has no <!-- end -->"),
        ('[A page](gone.md "with a title")', "plain form"),
    ],
)
def test_what_cannot_be_read_is_an_error(text, cause):
    with pytest.raises(ValueError, match=cause):
        edition.markdown(text)


def test_formulas_and_code_are_found_in_any_valid_form(tmp_path):
    text = "$$a = b \\tag{11.1}$$\n\n1. Step\n\n   ~~~ python\n   x = 1\n   ~~~"
    nbformat.write(notebook(text), tmp_path / "11_own.ipynb")
    assert formulas([tmp_path / "11_own.ipynb"]) == {"11.1": "$$\na = b \\tag{11.1}\n$$"}
    assert code_blocks(text) == ["x = 1\n"]
