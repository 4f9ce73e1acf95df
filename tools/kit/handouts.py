"""Student notebooks, solution notebooks and figure files."""

import base64
import copy
from itertools import product
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from .. import edition
from ..contents import chapters
from ..execution import execute_if_changed
from ..exercises import exercises
from ..install import with_colab_set_up
from ..notebooks import read, tags
from ..paths import BOOK
from ..wheel import build_wheel

_START = """You need Python 3.11 or later. On Debian or Ubuntu, also the package python3-venv.
Open a terminal in this folder, and run three commands. Next time, run only the last.

On macOS or Linux:

    python3 -m venv .venv
    .venv/bin/python -m pip install {wheel} jupyterlab
    .venv/bin/python -m jupyterlab {first}

On Windows:

    py -m venv .venv
    .venv\\Scripts\\python -m pip install {wheel} jupyterlab
    .venv\\Scripts\\python -m jupyterlab {first}
"""
_REFERENCE = ["notation", "troubleshooting"]
_PNG_AND_SVG = ["--InlineBackend.figure_formats=png", "--InlineBackend.figure_formats=svg"]


def run_solved(notebook: NotebookNode, name: str) -> NotebookNode:
    """Fill each starter with its printed solution, run it all, and insist that it passes."""
    solved = copy.deepcopy(notebook)
    found = exercises(solved)
    for exercise in found:
        exercise.starter.source = exercise.solved()
    execute_if_changed(solved, f"{name}, solved", *_PNG_AND_SVG)
    for exercise in found:
        printed = "".join(output.get("text", "") for output in exercise.starter.outputs)
        if not printed.endswith(": correct.\n"):
            raise ValueError(f"A printed solution fails its check: {printed}")
    return solved


def student_version(path: Path) -> NotebookNode:
    student = edition.notebook(path)
    student.cells = [cell for cell in student.cells if "solution" not in tags(cell)]
    for cell in student.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return student


def _solved_version(path: Path, executed: NotebookNode) -> NotebookNode:
    solved = edition.notebook(path, executed, for_instructors=True)
    for cell in solved.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("image/svg+xml", None)
    return solved


def write_student_folder(folder: Path) -> None:
    _write_notebooks(folder, {path: student_version(path) for path in chapters()})
    start = _START.format(wheel=build_wheel(folder).name, first=chapters()[0].name)
    (folder / "README.txt").write_text(start, "utf-8")


def write_solutions_folder(folder: Path, executed: dict[Path, NotebookNode]) -> None:
    _write_notebooks(folder, {path: _solved_version(path, run) for path, run in executed.items()})


def _write_notebooks(folder: Path, notebooks: dict[Path, NotebookNode]) -> None:
    """JupyterLab opens a Markdown file as raw text, so the reference pages become notebooks too."""
    folder.mkdir(parents=True)
    metadata = next(iter(notebooks.values())).metadata
    everything = {path.name: with_colab_set_up(book) for path, book in notebooks.items()}
    for page in _REFERENCE:
        text = edition.markdown((BOOK / f"{page}.md").read_text("utf-8"))
        everything[f"{page}.ipynb"] = new_notebook(
            cells=[new_markdown_cell(text)], metadata=metadata
        )
    for name, notebook in everything.items():
        for cell, page in product(notebook.cells, _REFERENCE):
            cell.source = cell.source.replace(f"({page}.md)", f"({page}.ipynb)")
        nbformat.write(notebook, folder / name)


def write_figures(folder: Path) -> None:
    folder.mkdir(parents=True)
    for path in chapters():
        cells = edition.public_cells(read(path), will_run=False)
        bundles = [out.get("data", {}) for cell in cells for out in cell.get("outputs", [])]
        pictures = [bundle["image/png"] for bundle in bundles if "image/png" in bundle]
        for number, picture in enumerate(pictures, 1):
            (folder / f"{path.stem}_{number:02d}.png").write_bytes(base64.b64decode(picture))
