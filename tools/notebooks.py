"""Reading a notebook, and what its cells say of it."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .markdown import blocks


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def title(notebook: NotebookNode) -> str:
    return str(notebook.cells[0].source.splitlines()[0].removeprefix("# "))


def question(notebook: NotebookNode) -> str:
    """Return the bold paragraph that a chapter opens with."""
    paragraphs = (block.source for block in blocks(notebook.cells[0].source))
    return next((text[2:-2] for text in paragraphs if text[:2] == text[-2:] == "**"), "")


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def alt_text(cell: NotebookNode) -> str:
    return str(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))
