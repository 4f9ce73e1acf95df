"""``python -m tools.homework.grade homework1 --from download.zip`` grades a class."""

import argparse
import logging
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateFeedback, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from ..notebooks import read
from .course import CONFIG, notebook_in, write_config
from .download import DownloadError, files_by_student
from .gradebook import write_grades
from .grading.own_solutions import failed_test
from .submissions import Receipt, already_handed_in, folder_name, hand_in, receipt_of, save_receipt

# Each process may let a student use 4 GB, and they all write to one SQLite file.
_MOST_PROCESSES = 4


def grade_class(course: Path, assignment: str, download: Path | None) -> None:
    """Grade the students in ``download``, or without it all who are in ``submitted``."""
    write_config(course)
    handed_in = files_by_student(download, assignment) if download else {}
    source = notebook_in(course, "source", assignment)
    if failure := failed_test(read(source), source.parent, _config(course).RunApart.seconds):
        raise SystemExit(f"{source}: {failure}")
    for student, files in handed_in.items():
        hand_in(course, assignment, folder_name(student), Receipt(student), files)
    folders = sorted(path.parent.name for path in course.glob(f"submitted/*/{assignment}"))
    if not folders:
        raise SystemExit("Nothing has been handed in. Add FROM=, with the zip or folder.")
    new = set(map(folder_name, handed_in))
    for folder in set(folders) - new:
        if not (download and _is_done(course, assignment, folder)):
            receipt = receipt_of(course, assignment, folder)
            if files := already_handed_in(course, assignment, folder):
                hand_in(course, assignment, folder, receipt, files)
            else:
                receipt.problem = receipt.problem or "no notebook was handed in"
                save_receipt(course, assignment, folder, receipt)
            new.add(folder)

    with ProcessPoolExecutor(min(_MOST_PROCESSES, os.cpu_count() or 1)) as pool:
        results = pool.map(partial(_grade_student, course, assignment), sorted(new))
        for done, receipt in enumerate(results, 1):
            print(
                f"{done} of {len(new)}: {receipt.student!r} {receipt.problem}".rstrip(), flush=True
            )

    receipts = {folder: receipt_of(course, assignment, folder) for folder in folders}
    path = course / f"{assignment}-grades.csv"
    settings = CourseDirectory(config=_config(course))
    with Gradebook(settings.db_url, settings.course_id) as gradebook:
        rows = write_grades(path, gradebook, course, assignment, receipts)
    print(f"{sum('score' in row for row in rows)} of {len(rows)} are graded: see {path}")
    print(f"Their feedback is in {course / 'feedback'}")


def _is_done(course: Path, assignment: str, folder: str) -> bool:
    is_graded = notebook_in(course, f"autograded/{folder}", assignment).exists()
    return is_graded or bool(receipt_of(course, assignment, folder).problem)


def _config(course: Path) -> Config:
    config = PyFileConfigLoader(CONFIG, str(course)).load_config()
    config.CourseDirectory.root = str(course)
    return config


class _Errors(logging.Handler):
    """Keeps the last line of nbgrader's first traceback."""

    reason = ""

    def emit(self, record: logging.LogRecord) -> None:
        if not self.reason and "Traceback" in (message := record.getMessage()):
            self.reason = message.strip().splitlines()[-1]


def _grade_student(course: Path, assignment: str, folder: str) -> Receipt:
    receipt = receipt_of(course, assignment, folder)
    shutil.rmtree(course / "feedback" / folder / assignment, ignore_errors=True)
    if receipt.problem:
        return receipt
    config = _config(course)
    config.CourseDirectory.update(assignment_id=assignment, student_id=folder)
    config.BaseConverter.force = True
    log = logging.Logger("nbgrader", logging.ERROR)
    log.addHandler(errors := _Errors())
    try:
        for step in (Autograde, GenerateFeedback):
            step(coursedir=CourseDirectory(config=config), config=config, log=log).start()
    except NbGraderException as error:
        receipt.problem = f"nbgrader stopped: {errors.reason or error}"
        save_receipt(course, assignment, folder, receipt)
    return receipt


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.homework.grade")
    parser.add_argument("assignment", help="its name, such as homework1")
    parser.add_argument("--from", dest="download", default="", help="the class's zip or folder")
    parser.add_argument("--course", type=Path, default="course", help="the course's folder")
    arguments = parser.parse_args()
    course = arguments.course.expanduser().resolve()
    known = sorted(
        p.name for p in course.glob("release/*") if notebook_in(course, "release", p.name).exists()
    )
    if arguments.assignment not in known:
        raise SystemExit(
            f"Name the assignment, as in: make grade ASSIGNMENT=homework1 FROM=download.zip\n"
            f"{course} has: {', '.join(known) or 'none'}"
        )
    download = Path(arguments.download).expanduser() if arguments.download else None
    try:
        grade_class(course, arguments.assignment, download)
    except DownloadError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
