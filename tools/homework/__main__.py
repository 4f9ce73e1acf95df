"""``python -m tools.homework "2.3 3.2 4.2"`` adds an assignment to an nbgrader course."""

import argparse
import itertools
import re
import shutil
from pathlib import Path

import nbformat

from ..exercises import Exercise, all_exercises
from ..wheel import build_wheel
from . import nbgrader
from .assignment import assignment

_CONFIG = "nbgrader_config.py"


def _choose(numbers: str) -> list[Exercise]:
    known = {exercise.number: exercise for exercise in all_exercises()}
    wanted = list(dict.fromkeys(numbers.replace(",", " ").split()))
    if not wanted:
        raise SystemExit('Name the exercises, as in: make homework EXERCISES="2.3 3.2 4.2"')
    if unknown := [number for number in wanted if number not in known]:
        raise SystemExit(f"There is no exercise {unknown[0]}. Choose from: {' '.join(known)}")
    return [known[number] for number in wanted]


def _name(source: Path, asked: str) -> str:
    """Never reuse a name: the instructor may have edited that assignment, or graded it."""
    if not asked:
        names = (f"homework{number}" for number in itertools.count(1))
        return next(name for name in names if not (source / name).exists())
    if not re.fullmatch(r"\w[\w-]*", asked):
        raise SystemExit(f"An assignment's name may hold letters, digits, _ and -, not {asked!r}.")
    if (source / asked).exists():
        raise SystemExit(f"{source / asked} exists already. Choose another name.")
    return asked


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.homework")
    parser.add_argument("exercises", help='their numbers, as in "2.3 3.2 4.2"')
    parser.add_argument("--course", type=Path, default="course", help="the course's folder")
    parser.add_argument("--name", default="", help="by default homework1, homework2 and so on")
    arguments = parser.parse_args()
    course, chosen = arguments.course.expanduser(), _choose(arguments.exercises)
    name = _name(course / "source", arguments.name)

    (course / "source" / name).mkdir(parents=True)
    if not (course / _CONFIG).exists():
        shutil.copy(Path(__file__).with_name(_CONFIG), course / _CONFIG)
    wheel, notebook = build_wheel(course), Path(name, f"{name}.ipynb")
    nbformat.write(assignment(name, chosen, wheel.name), course / "source" / notebook)
    if (release := nbgrader(course, "generate_assignment", name)).returncode:
        raise SystemExit(release.stderr)
    print(f"Yours, with the solutions: {course / 'source' / notebook}")
    print(f"For the students:          {course / 'release' / notebook}")
    print(f"                           {wheel}")


if __name__ == "__main__":
    main()
