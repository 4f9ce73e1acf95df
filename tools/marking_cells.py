"""A chapter's own Pencil or Code, on its way to students."""

import json
import subprocess
import sys

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from .exercises import Exercise, ExerciseError
from .paths import ROOT

_PACKED = """#@title Run this cell: it sets up the check. Decoding it would spoil the exercise.
import base64

exec(base64.b64decode("{packed}"), marking := {{}})
{export}"""
# The page has only NumPy, the standard library and this package.
_AS_IN_THE_PAGE = """import sys
allowed = {*sys.stdlib_module_names, "numpy", "lecture_code", "lazy_loader", "tools"}
from tools.answers.in_page import respond

class OnlyNumpy:
    def find_spec(name, path, target=None):
        if name.partition(".")[0] not in allowed:
            raise ModuleNotFoundError(f"the page has NumPy, but not {name}")

sys.meta_path.insert(0, OnlyNumpy)
print(respond(sys.stdin.read(), len, len))"""


def packed_cell(exercise: Exercise, only_the_exercise: bool = False) -> NotebookNode:
    """Return a folded cell that does what the marking cell does, in a form not meant to be read.

    It needs nothing new in the package, so it works with the wheel that a student already has.
    """
    one = f'{exercise.name} = marking["{exercise.name}"]'
    export = one if only_the_exercise else "globals().update(marking)"
    code = _PACKED.format(packed=exercise.packed_marking, export=export)
    return new_code_cell(code, metadata={"jupyter": {"source_hidden": True}, "cellView": "form"})


def for_the_page(exercise: Exercise) -> dict[str, str]:
    return {
        "name": exercise.name,
        "variable": exercise.variable,
        "marking": exercise.packed_marking,
    }


def try_in_the_page(notebook: NotebookNode, exercise: Exercise) -> None:
    """Raise an error that names the cell, unless the page would pass the exercise's solution."""
    request = for_the_page(exercise) | {"code": exercise.solution_code, "earlier": []}
    command = [sys.executable, "-c", _AS_IN_THE_PAGE]
    run = subprocess.run(
        command, cwd=ROOT, input=json.dumps(request), capture_output=True, text=True
    )
    if run.returncode:
        problem = f"it must run alone, with NumPy: {run.stderr.splitlines()[-1]}"
        raise ExerciseError(notebook, exercise.marking or exercise.starter, problem)
    if not (verdict := json.loads(run.stdout))["passed"]:
        problem = f"in the page, this solution gets: {verdict['message']}"
        raise ExerciseError(notebook, exercise.solution, problem)
