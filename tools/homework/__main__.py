"""``python -m tools.homework "2.3 3.2 4.2"`` adds an assignment to an nbgrader course."""

import argparse
import itertools
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from ..exercises import Exercise, ExerciseError, all_exercises
from ..wheel import build_wheel
from .assignment import assignment
from .course import nbgrader, notebook_in, write_config
from .grading.own_solutions import failed_test


def _choose(numbers: str, course: Path) -> list[Exercise]:
    """Notebooks in the course's own folder may hold exercises too."""
    try:
        known = {each.number: each for each in all_exercises(sorted(course.glob("*.ipynb")))}
    except ExerciseError as error:
        raise SystemExit(str(error)) from None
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
    course = arguments.course.expanduser()
    chosen = _choose(arguments.exercises, course)
    name = _name(course / "source", arguments.name)

    course.mkdir(parents=True, exist_ok=True)
    wheel = build_wheel(course)
    notebook = assignment(name, chosen, wheel.name)
    with TemporaryDirectory() as no_files:
        if failure := failed_test(notebook, Path(no_files)):
            raise SystemExit(failure)
    write_config(course)
    source = notebook_in(course, "source", name)
    source.parent.mkdir(parents=True)
    nbformat.write(notebook, source)
    if (release := nbgrader(course, "generate_assignment", name)).returncode:
        raise SystemExit(release.stderr)
    for exercise in chosen:
        kind = "private" if exercise.is_private else "public: students get its check"
        print(f"Exercise {exercise.number} is {kind}.")
    print(f"Yours, with the solutions: {source}")
    print(f"For the students:          {notebook_in(course, 'release', name)}")
    print(f"                           {wheel}")


if __name__ == "__main__":
    main()
