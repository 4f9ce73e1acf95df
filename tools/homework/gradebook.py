"""The table of grades, as a CSV file."""

import csv
import re
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.utils import is_grade, is_task

from ..notebooks import read
from .course import notebook_in
from .grading.rebuild import grade_id
from .submissions import Receipt


def write_grades(
    path: Path, gradebook: Gradebook, course: Path, assignment: str, receipts: dict[str, Receipt]
) -> list[dict[str, object]]:
    """Write one row for each of the students' folders in ``receipts``, and return the rows."""
    headings = _headings(course, assignment)
    most = gradebook.find_assignment(assignment).max_score
    rows = []
    for folder, receipt in sorted(receipts.items(), key=lambda item: item[1].student.casefold()):
        row: dict[str, object] = {"student": receipt.student, "max_score": most}
        try:
            if receipt.problem:
                raise MissingEntry(receipt.problem)
            work = gradebook.find_submission(assignment, folder)
        except MissingEntry as reason:
            row["status"] = f"not graded: {reason}"
        else:
            notes = ["graded"] + ["late"] * receipt.is_late
            grades = [grade for notebook in work.notebooks for grade in notebook.grades]
            if any(grade.auto_score is None and grade.manual_score is None for grade in grades):
                notes.append("some answers still need marking by hand")
            notes += _missing_modules(notebook_in(course, f"autograded/{folder}", assignment))
            row |= {"status": ", ".join(notes), "score": round(work.score, 2)}
            row |= {headings[grade.name]: grade.score for grade in grades if grade.name in headings}
        rows.append(row)
    # Excel needs the byte order mark to show accents.
    is_ascii = all(str(value).isascii() for row in rows for value in row.values())
    with path.open("w", newline="", encoding="utf-8" if is_ascii else "utf-8-sig") as file:
        writer = csv.DictWriter(
            file, ["student", "status", "score", "max_score", *headings.values()]
        )
        writer.writeheader()
        writer.writerows({key: _as_text(value) for key, value in row.items()} for row in rows)
    return rows


def _missing_modules(graded: Path) -> list[str]:
    """A right answer may have failed only for want of a package on the instructor's machine."""
    text = graded.read_text("utf-8") if graded.exists() else ""
    names = sorted(set(re.findall(r"No module named '([\w.]+)'", text)))
    return [f"could not import {name}" for name in names]


def _headings(course: Path, assignment: str) -> dict[str, str]:
    """Head each question's column with its exercise's number, if it has one, and its name."""
    cells = {
        grade_id(cell): cell for cell in read(notebook_in(course, "release", assignment)).cells
    }
    headings = {}
    for name, cell in cells.items():
        if is_grade(cell) or is_task(cell):
            question = cells[f"{name}-question"].source if f"{name}-question" in cells else ""
            headings[name] = " ".join([*re.findall(r"^## Exercise (\S+):", question), name])
    return headings


def _as_text(value: object) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    if isinstance(value, float):
        return f"{value:g}"
    return f"'{value}" if re.match(r"\s*[=+\-@]|[\t\r]", str(value)) else str(value)
