"""A test that the instructor's own answer fails would give the whole class 0."""

import copy
import logging
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import determine_grade, is_grade, is_solution

from .rebuild import grade_id
from .run import SECONDS, run_apart


def failed_test(source: NotebookNode, files: Path, seconds: float = SECONDS) -> str:
    """Grade the notebook with the solutions. Describe the first test that it fails, if any."""
    notebook = copy.deepcopy(source)
    run_apart(notebook, source, files, seconds)
    for cell in notebook.cells:
        if cell.cell_type == "code" and is_grade(cell) and not is_solution(cell):
            score, most = determine_grade(cell, logging.getLogger())
            if score != most:
                shown = (
                    out.get("text") or "".join(out.get("traceback", [])) for out in cell.outputs
                )
                return f"Your own solution fails the test of {grade_id(cell)}:\n{''.join(shown)}"
    return ""
