"""Students run cells again, and out of order."""

import ast
import copy
import symtable
import sys
from collections import Counter

import pytest
from nbformat.v4 import new_code_cell

from tools.bench.timing import PRINT_PEAK_MB
from tools.contents import all_chapters
from tools.execution import execute
from tools.exercises import exercises
from tools.notebooks import read

each_chapter = pytest.mark.parametrize("path", all_chapters(), ids=lambda path: path.stem)


def globals_read(scope):
    own = {
        name.get_name() for name in scope.get_symbols() if name.is_referenced() and name.is_global()
    }
    return own.union(*map(globals_read, scope.get_children()))


def names_of(source):
    """Return the names that a cell binds, and those that it takes from other cells."""
    bound, taken = set(), set()
    for statement in ast.parse(source).body:
        scope = symtable.symtable(ast.unparse(statement), "cell", "exec")
        here = {n.get_name() for n in scope.get_symbols() if n.is_assigned() or n.is_imported()}
        is_block = isinstance(statement, ast.For | ast.If | ast.Try | ast.With)
        taken |= globals_read(scope) - bound - (here if is_block else set())
        bound |= here
    return bound, taken


@each_chapter
def test_a_name_that_cells_share_is_bound_in_only_one(path):
    notebook = read(path)
    for exercise in exercises(notebook):
        exercise.starter.source = exercise.solved()
    bound, taken = zip(*(names_of(c.source) for c in notebook.cells if "outputs" in c), strict=True)
    times_bound = Counter(name for names in bound for name in names)
    assert not [name for name in set().union(*taken) if times_bound[name] > 1]


def shown(cell):
    return [output.get("text") or output.data for output in cell.outputs]


@each_chapter
def test_run_all_fits_in_750_mb_and_then_each_cell_repeats_its_output(path):
    notebook = read(path)
    first = [cell for cell in notebook.cells if cell.cell_type == "code"]
    again = copy.deepcopy(first)
    peak = new_code_cell(PRINT_PEAK_MB if sys.platform == "linux" else "print(0)")
    # Last cell first, so that none is set up afresh by the cells above it.
    notebook.cells = [*first, peak, *reversed(again)]
    execute(notebook)
    assert int(peak.outputs[0].text) < 750
    for before, after in zip(first, again, strict=True):
        assert shown(after) == shown(before), before.source
