"""Student notebooks, solution notebooks and figure files."""

import base64
import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..notebooks import chapters, execute, exercises, read, tags


def student_version(notebook: NotebookNode) -> NotebookNode:
    student = copy.deepcopy(notebook)
    student.cells = [cell for cell in student.cells if "solution" not in tags(cell)]
    for cell in student.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return student


def solved_version(notebook: NotebookNode) -> NotebookNode:
    """Fill each starter with its printed solution, run it all, and insist that it passes."""
    solved = copy.deepcopy(notebook)
    for exercise in exercises(solved):
        exercise.starter.source = exercise.solved()
    execute(solved)
    for exercise in exercises(solved):
        printed = "".join(output.get("text", "") for output in exercise.starter.outputs)
        if not printed.endswith(": correct.\n"):
            raise ValueError(f"A printed solution fails its check: {printed}")
    return solved


def write_notebooks(student: Path, solutions: Path) -> None:
    for folder, version in ((student, student_version), (solutions, solved_version)):
        folder.mkdir(parents=True)
        for path in chapters():
            print(f"Writing {folder.name}/{path.name}", flush=True)
            nbformat.write(version(read(path)), folder / path.name)


def write_figures(folder: Path) -> None:
    folder.mkdir(parents=True)
    for path in chapters():
        bundles = [
            out.get("data", {}) for cell in read(path).cells for out in cell.get("outputs", [])
        ]
        pictures = [bundle["image/png"] for bundle in bundles if "image/png" in bundle]
        for number, picture in enumerate(pictures, 1):
            (folder / f"{path.stem}_{number:02d}.png").write_bytes(base64.b64decode(picture))
