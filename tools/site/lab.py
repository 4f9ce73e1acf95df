"""What the lab's page needs beyond its editors: MNIST, and code to start from."""

import shutil
from pathlib import Path

from lecture_code.classroom.exercises import EXERCISES

from ..contents import with_solutions
from ..exercises import Exercise
from ..paths import ROOT

MNIST = sorted((ROOT / "lecture_code/digits/data").glob("*.gz"))
#: With no solutions to show, the editors take the package's own functions.
_FROM_THE_PACKAGE = {
    "lab_softmax": "softmax",
    "lab_gradient": "book_gradient",
    "lab_step": "book_step",
}


def for_the_lab(exercise: Exercise) -> dict[str, str]:
    """Return the book's code for one of the lab's editors, and the chapter's exercise like it."""
    if exercise.name not in _FROM_THE_PACKAGE:
        return {}
    name = _FROM_THE_PACKAGE[exercise.name]
    imported = f"from lecture_code.classroom.lab import {name} as {exercise.variable}"
    marking = EXERCISES[exercise.name]
    like = next(
        key for key, other in EXERCISES.items() if other is marking and key != exercise.name
    )
    return {"book": exercise.solution_code.rstrip() if with_solutions() else imported, "like": like}


def copy_mnist(folder: Path) -> None:
    """The ending keeps a server from marking a file as gzipped, which a browser would unpack."""
    folder.mkdir()
    for path in MNIST:
        shutil.copy(path, folder / f"{path.name}.bin")
