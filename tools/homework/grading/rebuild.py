"""A submission, rebuilt from the notebook that was handed out. Only its text is the student's."""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution

from ...notebooks import read

NOT_THIS_NOTEBOOK = "it is not the notebook that was handed out"


def grade_id(cell: NotebookNode) -> str:
    """Return nbgrader's name for a cell, whatever has been done to its metadata."""
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (KeyError, TypeError):
        return ""


def is_a_copy_of(submitted: NotebookNode, release: NotebookNode) -> bool:
    questions = {grade_id(cell) for cell in release.cells if is_solution(cell) or is_grade(cell)}
    return any(grade_id(cell) in questions for cell in submitted.cells)


def course_notebook(step: Any, kind: str, resources: Any) -> NotebookNode:
    """Read the "release" or "source" form of the notebook that an nbgrader step is working on."""
    course = CourseDirectory(config=step.config)
    names = resources["nbgrader"]
    folder = course.format_path(getattr(course, f"{kind}_directory"), ".", names["assignment"])
    return read(Path(folder, f"{names['notebook']}.ipynb"))


class Rebuild(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        release = course_notebook(self, "release", resources)
        if not is_a_copy_of(nb, release):
            raise ValueError(f"This cannot be graded: {NOT_THIS_NOTEBOOK}.")
        return rebuilt(nb, release), resources


def rebuilt(submitted: NotebookNode, release: NotebookNode) -> NotebookNode:
    """Fill the release's answer cells, and put each further cell after the one that it followed.

    A second copy of a cell counts as a further cell.
    """
    unseen = {grade_id(cell): cell for cell in release.cells if grade_id(cell)}
    plain_sources = {cell.source for cell in release.cells if not grade_id(cell)}
    further: dict[str, list[NotebookNode]] = {"": []}
    latest = further[""]
    for cell in submitted.cells:
        text = str(cell.get("source", ""))
        if (original := unseen.pop(grade_id(cell), None)) is not None:
            latest = further[grade_id(cell)] = []
            if is_solution(original) and text != original.source:
                original.source = text if original.cell_type == "code" else _without_html(text)
        elif text not in plain_sources:
            is_code = cell.get("cell_type") == "code"
            latest.append(
                new_code_cell(text) if is_code else new_markdown_cell(_without_html(text))
            )
            latest[-1].metadata.added_by_student = True
    cells = further[""]
    for cell in release.cells:
        cells = [*cells, cell, *(further.get(grade_id(cell), []) if grade_id(cell) else [])]
    release.cells = cells
    return release


def _without_html(text: str) -> str:
    """The instructor opens this text in a browser."""
    return text.replace("<", "&lt;")
