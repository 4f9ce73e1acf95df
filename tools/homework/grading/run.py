"""Running a submission: the student's cells in one process, and the tests in another.

The tests run here, among the instructor's own names. From the student they get only the names
that the answer cells should define, as plain data or as functions to call from outside.
"""

import ast
import io
import shutil
import time
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import Mock, patch

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution
from traitlets import Float

import lecture_code
from lecture_code import check

from ...answers.isolation import execute
from ...python_code import bound_names, statements
from .rebuild import course_notebook, grade_id
from .remote import Stopped, StudentProcess

SECONDS = 15
_MOST_TEXT = 10_000
# Cells that a student adds may take this many cells' time in all. The rest are skipped.
_TIME_FOR_ADDED_CELLS = 3


class RunApart(NbGraderPreprocessor):
    seconds = Float(help="The time allowed for one cell.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        source = course_notebook(self, "source", resources)
        run_apart(nb, source, Path(resources["metadata"]["path"]), self.seconds)
        return nb, resources


def run_apart(notebook: NotebookNode, source: NotebookNode, files: Path, seconds: float) -> None:
    """Fill in the outputs, from which nbgrader takes the scores. ``files`` holds any data files."""
    solutions = {grade_id(cell): cell.source for cell in source.cells if is_solution(cell)}
    names: dict[str, Any] = {"get_ipython": Mock()}
    students_names: set[str] = set()
    spare_time = _TIME_FOR_ADDED_CELLS * seconds
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(files):
        shutil.copytree(".", folder, ignore=shutil.ignore_patterns("*.ipynb"), dirs_exist_ok=True)
        student = StudentProcess(Path(folder), seconds)
        try:
            for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
                if is_solution(cell):
                    solution = solutions.get(grade_id(cell), "")
                    students_names |= bound_names(solution, imported=False)
                    _run_here(_imports_of(solution), names)
                    cell.outputs = _run_there(cell.source, student)
                elif is_grade(cell):
                    cell.outputs = _test(cell, names, student, students_names)
                    with suppress(Stopped):
                        student.run("next_question")
                elif not cell.metadata.get("added_by_student"):
                    _run_here(cell.source, names)
                    cell.outputs = _run_there(cell.source, student)
                elif spare_time > 0:
                    start = time.monotonic()
                    cell.outputs = _run_there(cell.source, student)
                    spare_time -= time.monotonic() - start
                else:
                    cell.outputs = _text("Skipped: the cells that you added took too long.")
        finally:
            student.close()


def _run_here(code: str, names: dict[str, Any]) -> None:
    """Run one of the instructor's cells. One that shows off an answer cannot work here."""
    with suppress(Exception), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        execute(TransformerManager().transform_cell(code), "<cell>", names)


def _run_there(code: str, student: StudentProcess) -> list[NotebookNode]:
    try:
        reply = student.run("run_cell", code)
    except Stopped as reason:
        return _text(str(reason))
    pictures = [
        new_output("display_data", {"image/png": _base64(p)}) for p in reply.get("pictures", [])
    ]
    return _text(str(reply.get("printed", ""))) + pictures


def _test(
    cell: NotebookNode, names: dict[str, Any], student: StudentProcess, students_names: set[str]
) -> list[NotebookNode]:
    """An error among the outputs costs all the points, and a number as the result is the score."""
    verdicts = []

    def noted_check(*args: Any, **kwargs: Any) -> Any:
        verdicts.append(check(*args, **kwargs))
        return verdicts[-1]

    printed = io.StringIO()
    try:
        student.start_clock()
        for name in students_names:
            names.pop(name, None)
        names.update(student.values(students_names))
        with patch.object(lecture_code, "check", noted_check), redirect_stdout(printed):
            result = execute(TransformerManager().transform_cell(cell.source), "<test>", names)
    except (Exception, Stopped) as error:
        asserts = [node for node in statements(cell.source) if isinstance(node, ast.Assert)]
        if len(verdicts) == len(asserts) == 1 and verdicts[0].credit:
            result = round(verdicts[0].credit * cell.metadata.nbgrader.points, 2)
        else:
            return [*_text(printed.getvalue()), _error(error)]
    outputs = _text(printed.getvalue())
    if isinstance(result, float | int) and not isinstance(result, bool):
        outputs.append(new_output("execute_result", {"text/plain": str(result)}))
    return outputs


def _imports_of(code: str) -> str:
    imports = (node for node in statements(code) if isinstance(node, ast.Import | ast.ImportFrom))
    return "\n".join(map(ast.unparse, imports))


def _text(text: str) -> list[NotebookNode]:
    return [new_output("stream", text=text[:_MOST_TEXT])] if text else []


def _base64(picture: Any) -> str:
    return "".join(c for c in str(picture) if c.isalnum() or c in "+/=")


def _error(error: BaseException) -> NotebookNode:
    """It has no traceback, which could show a hidden test."""
    kind = type(error).__name__
    is_expected = isinstance(error, Stopped | AssertionError)
    line = (str(error) or "This test did not pass.") if is_expected else f"{kind}: {error}"
    return new_output("error", ename=kind, evalue="", traceback=[line[:_MOST_TEXT]])
