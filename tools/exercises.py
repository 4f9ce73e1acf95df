"""The exercises, as the notebooks print them."""

from collections.abc import Iterator
from typing import NamedTuple

from nbformat import NotebookNode

from .contents import all_chapters
from .markdown import code_blocks
from .notebooks import read, tags


class Exercise(NamedTuple):
    """The four cells of an exercise, in their order. Each has its field's name as a tag."""

    exercise: NotebookNode
    starter: NotebookNode
    hint: NotebookNode
    solution: NotebookNode

    @property
    def check_line(self) -> str:
        return str(self.starter.source.splitlines()[-1])

    @property
    def name(self) -> str:
        return self.check_line.split('"')[1]

    @property
    def number(self) -> str:
        return exercise_number(self.exercise)

    @property
    def solution_code(self) -> str:
        (code,) = code_blocks(self.solution.source)
        return code

    def solved(self) -> str:
        """Return the starter cell as the printed solution would fill it."""
        return f"{self.solution_code}\n\n{self.check_line}"


def exercise_number(cell: NotebookNode) -> str:
    return str(cell.source.removeprefix("### Exercise ").partition(":")[0])


def exercises(notebook: NotebookNode) -> Iterator[Exercise]:
    for number, cell in enumerate(notebook.cells):
        if "exercise" in tags(cell):
            yield Exercise(*notebook.cells[number : number + 4])


def all_exercises() -> list[Exercise]:
    return [exercise for path in all_chapters() for exercise in exercises(read(path))]
