"""The notebook code with which a student installs the package."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from .repository import repository_url

# A kernel breaks if a package that it has loaded is upgraded, so each is held at its version.
_INSTALL = """%pip list --format=freeze --exclude lecture-code > .installed.txt
%pip install --quiet --constraint .installed.txt {package}"""
_IN_COLAB = """# In Colab, this installs the book's package, and upgrades nothing.
import sys

if "google.colab" in sys.modules:
    {install}"""


def install_lines(package: str) -> str:
    return _INSTALL.format(package=package)


def with_colab_set_up(notebook: NotebookNode) -> NotebookNode:
    """With no address, the package must come from a wheel that the student uploads."""
    package = f"git+{url}" if (url := repository_url()) else "lecture_code-*.whl"
    code = _IN_COLAB.format(install=install_lines(package).replace("\n", "\n    "))
    cell = new_code_cell(code, id="colab-set-up")
    return NotebookNode(notebook | {"cells": [notebook.cells[0], cell, *notebook.cells[1:]]})
