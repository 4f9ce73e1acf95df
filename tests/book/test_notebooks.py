"""What nbval cannot see."""

import base64
import io
import re

import pytest
from PIL import Image

from tools.contents import all_chapters
from tools.exercises import exercises
from tools.notebooks import alt_text, read, tags
from tools.paths import BOOK, ROOT


@pytest.fixture(params=all_chapters(), ids=lambda path: path.stem)
def notebook(request):
    return read(request.param)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def test_every_page_is_in_the_table_of_contents():
    found = [path for path in BOOK.rglob("*") if path.suffix in (".md", ".ipynb")]
    names = {path.relative_to(ROOT).with_suffix("").as_posix() for path in found}
    listed = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text("utf-8"))
    assert {name for name in names if ".ipynb_checkpoints" not in name} == set(listed), (
        "to leave a page out, keep its line in _toc.yml as a comment"
    )


def test_every_cell_was_run_once_in_order(notebook):
    counts = [cell.execution_count for cell in cells(notebook, "code")]
    assert counts == list(range(1, len(counts) + 1)), "run make notebooks"


def test_no_cell_opts_out_of_checking(notebook):
    for cell in notebook.cells:
        assert tags(cell) <= {"hide-input", "exercise", "starter", "hint", "solution", "private"}
        assert "NBVAL" not in cell.source.upper()


def test_outputs_hold_no_error_warning_or_path(notebook):
    for cell in cells(notebook, "code"):
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert str(ROOT) not in output.get("text", "")


def test_every_figure_is_stored_with_alt_text(notebook):
    for cell in cells(notebook, "code"):
        if "plt.show()" in cell.source:
            pngs = [out.data["image/png"] for out in cell.outputs if "data" in out]
            assert pngs
            for png in pngs:
                image = Image.open(io.BytesIO(base64.b64decode(png)))
                darkest, lightest = image.convert("L").getextrema()
                assert darkest < lightest
            assert len(alt_text(cell)) > 30


def test_cells_that_only_show_or_assert_are_folded(notebook):
    for cell in cells(notebook, "code"):
        only_shows = re.search(r"^(show_source|live_figure|plt\.show)\(", cell.source, re.MULTILINE)
        if only_shows or (cell.source.startswith("assert") and not cell.outputs):
            assert "hide-input" in tags(cell), cell.source


def test_a_chapter_has_its_opening_exercises_and_takeaways(notebook):
    assert re.match(r"# .*\n\n\*\*.*\?\*\*\n.*Reading time", notebook.cells[0].source, re.DOTALL)
    assert "(notation.md)" in notebook.cells[0].source
    assert notebook.cells[-1].source.startswith("## Takeaways")
    assert all(exercise.hint for exercise in exercises(notebook) if not exercise.marking)
