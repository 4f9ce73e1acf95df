"""A submission, rebuilt from the notebook that was handed out. Only its text is the student's."""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution

from ...notebooks import read
from ...python_code import statements

NOT_THIS_NOTEBOOK = "it is not the notebook that was handed out"


def grade_id(cell: NotebookNode) -> str:
    """Return nbgrader's name for a cell, whatever has been done to its metadata."""
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (KeyError, TypeError):
        return ""


def _names_of_cells(submitted: NotebookNode, release: NotebookNode) -> list[str]:
    """Some editors drop a cell's metadata, but keep its id."""
    by_id = {cell.id: grade_id(cell) for cell in release.cells if "id" in cell}
    return [grade_id(cell) or by_id.get(str(cell.get("id")), "") for cell in submitted.cells]


def is_a_copy_of(submitted: NotebookNode, release: NotebookNode) -> bool:
    questions = {grade_id(cell) for cell in release.cells if is_solution(cell) or is_grade(cell)}
    return not questions.isdisjoint(_names_of_cells(submitted, release))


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

    A second copy of a cell counts as a further cell, and so does an edit of a locked one.
    """
    unseen = {grade_id(cell): cell for cell in release.cells if grade_id(cell)}
    plain_sources = {cell.source for cell in release.cells if not grade_id(cell)}
    further: dict[str, list[NotebookNode]] = {"": []}
    latest = further[""]
    answered = set()
    for cell, name in zip(submitted.cells, _names_of_cells(submitted, release), strict=True):
        text = str(cell.get("source", ""))
        is_code = cell.get("cell_type") == "code"
        if (original := unseen.pop(name, None)) is not None:
            latest = further[name] = []
            if text.strip() == original.source.strip():
                continue
            if is_solution(original):
                original.source = text if original.cell_type == "code" else _without_html(text)
                answered |= {name} if statements(text) else set()
                continue
        if text not in plain_sources:
            latest.append(
                new_code_cell(text) if is_code else new_markdown_cell(_without_html(text))
            )
            latest[-1].metadata.added_by_student = True
    cells = further.pop("")
    awaits_an_answer = False
    for cell in release.cells:
        added = further.get(grade_id(cell), [])
        if is_solution(cell):
            awaits_an_answer = grade_id(cell) not in answered
        # With the answer's cell left blank, the answer may be in or below the test's.
        is_test = is_grade(cell) and not is_solution(cell)
        cells += [*added, cell] if is_test and awaits_an_answer else [cell, *added]
    release.cells = cells
    return release


def _without_html(text: str) -> str:
    """The instructor opens this text in a browser."""
    return text.replace("<", "&lt;")
