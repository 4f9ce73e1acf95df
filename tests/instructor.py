"""What an instructor does, by the guide's own words."""

import copy
import csv
import subprocess
import sys

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.exercises import all_exercises
from tools.markdown import tokens
from tools.paths import BOOK, ROOT

GUIDE = (BOOK / "instructors.md").read_text("utf-8")
NOTEBOOK = "homework1/homework1.ipynb"
SOLUTIONS = {f"{e.name}-answer": e.solution_code for e in all_exercises()}


def own_exercise(number="11.1", name="lead", private=False):
    """The guide's four cells."""
    section = GUIDE.partition("## Your own exercises")[2].partition("## Graded homework")[0]
    section = section.replace("11.1", number).replace("lead", name)
    marking, question, starter, solution = (t.content.strip() for t in tokens(section, "fence"))
    return [
        new_code_cell(marking),
        new_markdown_cell(question, metadata={"tags": ["exercise"] + ["Private"] * private}),
        new_code_cell(starter, metadata={"tags": ["starter"]}),
        new_markdown_cell(solution, metadata={"tags": ["solution"]}),
    ]


def chapter_of(*cells):
    opening = new_markdown_cell("# Margins\n\n**How sure is the winner?**\n\n## Exercises")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=[opening, *cells], metadata={"kernelspec": kernel})


def tool(module, *arguments):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def answered(release, changes):
    """Fill in the right answers, then the changes. None deletes a cell."""
    notebook = copy.deepcopy(release)
    sources = SOLUTIONS | changes
    for cell in notebook.cells:
        cell.source = sources.get(cell.metadata.nbgrader.grade_id, cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    return notebook


def rows_of(path, key="student"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}
