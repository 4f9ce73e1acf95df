"""The exercises, as the notebooks hold them. docs/exercises.md gives their form."""

import ast
import base64
import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from lecture_code.classroom import READY_NAMES
from lecture_code.classroom.exercises import EXERCISES

from .contents import all_chapters
from .markdown import code_blocks
from .notebooks import read, tags, title
from .python_code import bound_names, statements, used_names

_HEADING = re.compile(r"### Exercise ([^\s:]+):")
_READY = dict.fromkeys(
    [*READY_NAMES, "Case", "Code", "Pencil", "check"], "from lecture_code import {}"
)


class ExerciseError(ValueError):
    def __init__(self, notebook: NotebookNode, cell: NotebookNode, problem: str) -> None:
        number = 1 + [id(each) for each in notebook.cells].index(id(cell))
        start = cell.source.partition("\n")[0]
        super().__init__(
            f'In "{title(notebook)}", cell {number}, which starts {start!r}: {problem}'
        )


@dataclass
class Exercise:
    question: NotebookNode
    starter: NotebookNode
    hint: NotebookNode | None
    solution: NotebookNode
    #: The key of readers' saved answers: the book's name for it, or its own variable's.
    name: str
    #: What the starter hands to ``check`` as the answer.
    variable: str
    check_line: str
    #: The starter without that line.
    blank: str
    #: The cell that makes the Pencil or Code. The book's own exercises are in the package.
    marking: NotebookNode | None
    #: That cell's code, with the imports that it needs to run alone.
    marking_code: str

    @property
    def cells(self) -> list[NotebookNode]:
        return [
            c for c in (self.marking, self.question, self.starter, self.hint, self.solution) if c
        ]

    @property
    def number(self) -> str:
        return exercise_number(self.question)

    @property
    def is_private(self) -> bool:
        return any(map(_is_private, self.cells))

    @property
    def solution_code(self) -> str:
        return code_blocks(self.solution.source)[0]

    @property
    def first_draft(self) -> str:
        """What the editor starts with: the question's bug, if it has one to find."""
        bugs = [
            code for code in code_blocks(self.question.source) if self.variable in bound_names(code)
        ]
        return bugs[0].rstrip() if bugs else self.blank

    @property
    def packed_marking(self) -> str:
        """The marking code, encoded so that nobody reads it by accident. That is no secret."""
        return base64.b64encode(self.marking_code.encode()).decode()

    def solved(self) -> str:
        """Return the starter cell as the printed solution would fill it."""
        return f"{self.solution_code}\n\n{self.check_line}"


def _is_private(cell: NotebookNode) -> bool:
    return "private" in map(str.lower, tags(cell))


def exercise_number(cell: NotebookNode) -> str:
    return str(cell.source.removeprefix("### Exercise ").partition(":")[0])


def exercises(notebook: NotebookNode) -> list[Exercise]:
    """Return a notebook's exercises, or raise an error that names a cell that cannot be used.

    A Pencil or Code that is made inside a starter is first moved to a cell of its own.
    """
    for starter in [cell for cell in notebook.cells if "starter" in tags(cell)]:
        _move_marking_out(notebook, starter)
    groups: list[dict[str, NotebookNode]] = []
    for cell in notebook.cells:
        for role in tags(cell) & {"exercise", "starter", "hint", "solution"}:
            if role == "exercise":
                groups.append({})
            if not groups or role in groups[-1]:
                raise ExerciseError(
                    notebook, cell, "it has no cell tagged exercise of its own above it"
                )
            groups[-1][role] = cell
    found = [_exercise(notebook, group) for group in groups]
    _refuse_stray_private_cells(notebook, found)
    return found


def all_exercises(more: list[Path] | None = None) -> list[Exercise]:
    """Return the exercises of every chapter, and of ``more`` notebooks."""
    found: list[Exercise] = []
    for notebook in map(read, all_chapters() + (more or [])):
        for exercise in exercises(notebook):
            for other in found:
                if exercise.name == other.name or exercise.number == other.number:
                    problem = f"exercise {other.number}, {other.name}, has the same name or number"
                    raise ExerciseError(notebook, exercise.question, problem)
            found.append(exercise)
    return found


def _exercise(notebook: NotebookNode, group: dict[str, NotebookNode]) -> Exercise:
    question = group["exercise"]
    if not _HEADING.match(question.source):
        raise ExerciseError(
            notebook, question, 'start it like "### Exercise 11.1: title (practice)"'
        )
    if missing := {"starter", "solution"} - set(group):
        raise ExerciseError(notebook, question, f"no cell tagged {min(missing)} follows it")
    starter, solution = group["starter"], group["solution"]
    if len(code_blocks(solution.source)) != 1:
        raise ExerciseError(
            notebook, solution, "it must be Markdown, with exactly one python block"
        )
    line, exercise, answer = _check_call(notebook, starter)
    lines = starter.source.split("\n")
    marking = None
    if isinstance(exercise, ast.Name):
        name = exercise.id
        marking = _marking_cell(notebook, starter, name)
    elif (name := str(getattr(exercise, "value", ""))) not in EXERCISES:
        problem = (
            "make your Pencil or Code in a cell above, and give check its variable, with no quotes"
        )
        raise ExerciseError(notebook, starter, problem)
    elif any(map(_is_private, group.values())):
        problem = "it cannot be private, since the package that students get holds its answer"
        raise ExerciseError(notebook, question, problem)
    return Exercise(
        question,
        starter,
        group.get("hint"),
        solution,
        name,
        variable=ast.unparse(answer),
        check_line="\n".join(lines[line - 1 :]).strip(),
        blank="\n".join(lines[: line - 1]).rstrip(),
        marking=marking,
        marking_code=_with_imports(notebook, marking.source) if marking else "",
    )


def _check_call(notebook: NotebookNode, starter: NotebookNode) -> tuple[int, ast.expr, ast.expr]:
    """Return the line number and the two arguments of the starter's last statement."""
    match statements(starter.source)[-1:]:
        case [ast.Expr(ast.Call(func, [exercise, answer])) as last] if "check" in ast.unparse(func):
            return last.lineno, exercise, answer
    raise ExerciseError(notebook, starter, "it must be Python that ends in check(exercise, answer)")


def _marking_cell(notebook: NotebookNode, starter: NotebookNode, name: str) -> NotebookNode:
    above = notebook.cells[: [id(cell) for cell in notebook.cells].index(id(starter))]
    for cell in reversed(above):
        if cell.cell_type == "code" and name in bound_names(cell.source):
            return cell
    raise ExerciseError(notebook, starter, f"no code cell above it makes {name}")


def _move_marking_out(notebook: NotebookNode, starter: NotebookNode) -> None:
    _, exercise, answer = _check_call(notebook, starter)
    if not (isinstance(exercise, ast.Name) and exercise.id in bound_names(starter.source)):
        return
    if exercise.id in used_names(ast.unparse(answer)):
        raise ExerciseError(notebook, starter, "the exercise and the answer need different names")
    lines = starter.source.split("\n")
    kept, moved = [], []
    for statement in statements(starter.source)[:-1]:
        text = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        is_answer = bound_names(text) & used_names(ast.unparse(answer))
        if is_answer or isinstance(statement, ast.Import | ast.ImportFrom):
            kept.append(text)
        if not is_answer:
            moved.append(text)
    starter.source = "\n\n".join([*kept, ast.unparse(statements(starter.source)[-1])])
    place = [id(cell) for cell in notebook.cells].index(id(starter))
    notebook.cells.insert(place, new_code_cell("\n".join(moved)))


def _with_imports(notebook: NotebookNode, code: str) -> str:
    """Put in front the imports of the names that it uses: the notebook's own, or ready ones."""
    imports = {name: form.format(name) for name, form in _READY.items()} | {
        "np": "import numpy as np"
    }
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        for statement in statements(cell.source):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for alias in list(statement.names):
                    statement.names = [alias]
                    line = ast.unparse(statement)
                    imports |= dict.fromkeys(bound_names(line), line)
    needed = sorted(used_names(code) & set(imports) - bound_names(code))
    return "\n".join([*(imports[name] for name in needed), code])


def _refuse_stray_private_cells(notebook: NotebookNode, found: list[Exercise]) -> None:
    """Either would publish something that was meant to be private."""
    public = [id(cell) for exercise in found if not exercise.is_private for cell in exercise.cells]
    private = [id(cell) for exercise in found if exercise.is_private for cell in exercise.cells]
    for cell in notebook.cells:
        if id(cell) in private and id(cell) in public:
            raise ExerciseError(
                notebook, cell, "a private exercise needs a marking cell of its own"
            )
        if _is_private(cell) and id(cell) not in private:
            raise ExerciseError(notebook, cell, "the tag private belongs on an exercise's question")
