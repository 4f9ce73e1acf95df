"""Choosing each student's notebook, and filing it where nbgrader looks."""

import hashlib
import itertools
import json
import re
import warnings
from dataclasses import asdict, dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..notebooks import read
from .course import notebook_in
from .download import MOST_BYTES_IN_A_FILE, DownloadError, File, files_in, unzipped
from .grading.rebuild import NOT_THIS_NOTEBOOK, is_a_copy_of

_RECEIPT = "receipt.json"


@dataclass
class Receipt:
    """What came in from one student. It is kept beside their notebook."""

    student: str
    is_late: bool = False
    #: Why it cannot be graded, or nothing.
    problem: str = ""


def folder_name(student: str) -> str:
    """nbgrader puts this name into paths and patterns, so odd characters are replaced."""
    plain = re.sub(r"[^\w '-]|^[- ]| $", "_", student)[:80]
    return (
        plain if plain == student else f"{plain}-{hashlib.sha256(student.encode()).hexdigest()[:6]}"
    )


def receipt_of(course: Path, assignment: str, folder: str) -> Receipt:
    path = notebook_in(course, f"submitted/{folder}", assignment).with_name(_RECEIPT)
    return Receipt(**json.loads(path.read_text("utf-8"))) if path.exists() else Receipt(folder)


def save_receipt(course: Path, assignment: str, folder: str, receipt: Receipt) -> None:
    path = notebook_in(course, f"submitted/{folder}", assignment).with_name(_RECEIPT)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(asdict(receipt)), "utf-8")


def hand_in(
    course: Path, assignment: str, folder: str, receipt: Receipt, files: list[File]
) -> None:
    """File the student's latest notebook. One that was there before is kept under another name."""
    path = notebook_in(course, f"submitted/{folder}", assignment)
    release = read(notebook_in(course, "release", assignment))
    file, content, receipt.problem = _latest(files, release)
    if not file and path.exists():  # a later PDF, say, leaves the earlier notebook standing
        _, _, receipt.problem = _latest(already_handed_in(course, assignment, folder), release)
    receipt.is_late |= bool(file and file.is_late)
    save_receipt(course, assignment, folder, receipt)
    if content and not (path.exists() and path.read_bytes() == content):
        if path.exists():
            names = (path.with_name(f"earlier-{number}.bak") for number in itertools.count(1))
            path.rename(next(name for name in names if not name.exists()))
        path.write_bytes(content)


def already_handed_in(course: Path, assignment: str, folder: str) -> list[File]:
    """Return the files in a student's folder. One with the assignment's own name comes alone."""
    path = notebook_in(course, f"submitted/{folder}", assignment)
    files = [file for file in files_in(path.parent) if file.path.suffix != ".bak"]
    files = [file for file in files if file.path.name != _RECEIPT]
    return [file for file in files if str(file.path) == path.name] or files


def _latest(files: list[File], release: NotebookNode) -> tuple[File | None, bytes, str]:
    """Return the latest file that may be the homework, its content, and any problem with it.

    Other notebooks are passed over, and so is an untouched copy if there is any work. A damaged
    one is not: it may be the work that was meant.
    """
    problem = "no notebook was handed in"
    if files:
        problem += f", only {', '.join(file.path.name for file in files[:3])}"
    waiting = sorted(files, key=lambda file: file.recency)
    untouched = None
    while waiting:
        file = waiting.pop()
        name = file.path.name
        is_zip = file.path.suffix.lower() == ".zip" and file in files
        is_called_a_notebook = re.search(r"\.ipynb(\.(json|txt))?$", name, re.IGNORECASE)
        if file.size > MOST_BYTES_IN_A_FILE and (is_zip or is_called_a_notebook):
            return file, b"", f"{name} is over {MOST_BYTES_IN_A_FILE // 10**6} MB"
        try:
            if is_zip:
                waiting += sorted(unzipped(file), key=lambda file: file.recency)
                continue
            content = file.read() if file.size <= MOST_BYTES_IN_A_FILE else b""
        except DownloadError as error:
            return file, b"", str(error)
        if (notebook := _parsed(content)) is None:
            if is_called_a_notebook:
                return file, content, f"{name} is damaged, or is not a notebook"
        elif not is_a_copy_of(notebook, release):
            problem = f"{name}: {NOT_THIS_NOTEBOOK}"
        elif _texts(notebook) <= _texts(release):
            untouched = untouched or (file, _as_utf8(content), "")
        else:
            return file, _as_utf8(content), ""
    return untouched or (None, b"", problem)


def _texts(notebook: NotebookNode) -> set[str]:
    return {str(cell.get("source", "")).strip() for cell in notebook.cells} - {""}


def _as_utf8(content: bytes) -> bytes:
    return content.decode(json.detect_encoding(content)).encode()


def _parsed(content: bytes) -> NotebookNode | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return nbformat.convert(nbformat.reader.reads(_as_utf8(content)), 4)
    except Exception:  # nbformat raises whatever a damaged file happens to cause
        return None
