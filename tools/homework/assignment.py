"""The instructor's notebook for an assignment. nbgrader makes the students' from it."""

import re
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_code.classroom import READY_NAMES

from ..contents import all_chapters
from ..exercises import Exercise
from ..formulas import cited_formulas, formulas
from ..install import install_lines
from ..markdown import code_blocks, tokens
from ..marking_cells import packed_cell
from ..python_code import statements

POINTS = {"warm-up": 1, "practice": 2, "find the bug": 2, "stretch": 3, "project": 5}
_USUAL_POINTS = 2
_NEEDS_THE_CHAPTER = "\n\n**In the chapter's notebook,**"
_HIDDEN = """# This answer is marked after you hand it in.
### BEGIN HIDDEN TESTS
{test}
### END HIDDEN TESTS"""
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

_OPENING = r"""# {name}

In each answer cell, replace `raise NotImplementedError()` \
with your answer. Then run the cell below it, which checks the answer, unless it says otherwise. \
Give pencil answers to at least two decimal places. \
Questions "to think about" earn no points.

Before you hand it in, restart the kernel and run every cell. \
Hand in this very file, and not a new notebook.

You need the package `lecture_code`. If it is missing, put `{wheel}` beside this notebook, \
and run these two lines in a new cell. They upgrade nothing that you have, so if they report \
a conflict, install the file in a new virtual environment instead.

```text
{install}
```

The notation and the numbers of the formulas are the book's. There are $n$ examples, \
$d$ features and $K$ classes, and each row of a matrix $X$ is one example. \
$\text{{Aug}}$ puts a 1 in front of each. $W$ has one row of weights for each class, \
with the intercept first.""".replace("\\\n", "")


def assignment(name: str, chosen: Sequence[Exercise], wheel: str) -> NotebookNode:
    opening = _OPENING.format(name=name, wheel=wheel, install=install_lines(wheel))
    cells = [_marked(new_markdown_cell(opening), "opening", locked=True)]
    known = formulas(all_chapters())
    cells += [cell for exercise in chosen for cell in _question(exercise, known)]
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def points(exercise: Exercise) -> int:
    heading = exercise.question.source.splitlines()[0]
    return POINTS.get(heading.rpartition("(")[2].rstrip(")"), _USUAL_POINTS)


def _question(exercise: Exercise, known_formulas: dict[str, str]) -> Iterator[NotebookNode]:
    name = exercise.name
    yield _marked(
        new_markdown_cell(_wording(exercise, known_formulas)), f"{name}-question", locked=True
    )
    # Importing again in each question undoes any name that an earlier answer took over.
    yield _marked(new_code_cell(_imports(exercise)), f"{name}-imports", locked=True)
    yield _marked(new_code_cell(_answer(exercise)), f"{name}-answer", solution=True)
    test = f"from lecture_code import check\n\nassert {exercise.check_line}"
    set_up = packed_cell(exercise, only_the_exercise=True)
    if exercise.is_private:
        test = _HIDDEN.format(test=f"{set_up.source}\n{test}" if exercise.marking else test)
    elif exercise.marking:
        yield _marked(set_up, f"{name}-marking", locked=True)
    yield _marked(new_code_cell(test), name, locked=True, grade=True, points=points(exercise))


def _marked(cell: NotebookNode, grade_id: str, **roles: int) -> NotebookNode:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = plain | roles | {"grade_id": grade_id, "schema_version": 3}
    return cell


def _wording(exercise: Exercise, known_formulas: dict[str, str]) -> str:
    heading, _, text = exercise.question.source.partition(_NEEDS_THE_CHAPTER)[0].partition("\n\n")
    needed = cited_formulas(text + _hint(exercise), known_formulas)
    worth = f"*{points(exercise)} point{'s' * (points(exercise) > 1)}.*"
    reminder = ["From the book:", *needed] if needed else []
    return "\n\n".join(
        [heading.removeprefix("#"), worth, text, *reminder, _hint(exercise)]
    ).rstrip()


def _hint(exercise: Exercise) -> str:
    return exercise.hint.source if exercise.hint else ""


def _imports(exercise: Exercise) -> str:
    prose = "\n".join([exercise.question.source, _hint(exercise)])
    quoted = [token.content.partition("(")[0] for token in tokens(prose, "code_inline")]
    code = [*code_blocks(prose), *quoted, exercise.solution_code]
    names = sorted(set(re.findall(r"\w+", "\n".join(code))) & set(READY_NAMES))
    ours = f"\n\nfrom lecture_code import {', '.join(names)}" if names else ""
    fresh = f"\n\n{exercise.variable} = ..." if exercise.variable.isidentifier() else ""
    return f"import numpy as np{ours}{fresh}"


def _answer(exercise: Exercise) -> str:
    """nbgrader replaces what lies between the two marks with ``raise NotImplementedError()``."""
    starter = exercise.blank
    solution = exercise.solution_code.rstrip()
    header, _, body = solution.partition("\n")
    if starter == f"{header}\n    ..." and len(statements(solution)) == 1:
        return f"{header}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
    if "\n" not in starter:
        starter = f"# Write it in this form: {starter}"
    return f"{starter}\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
