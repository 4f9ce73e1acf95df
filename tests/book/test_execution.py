"""When a chapter is run again, and when its last run is reused."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import execution


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a notebook that prints something new each time, in a project of its own."""
    for name in ("requirements.txt", "lecture_code/loss.py", "book/table.csv", "book/intro.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for name, path in [
        ("ROOT", tmp_path),
        ("BOOK", tmp_path / "book"),
        ("RUNS", tmp_path / "runs"),
    ]:
        monkeypatch.setattr(execution, name, path)

    def run(prose="", code="import uuid; print(uuid.uuid4())", **metadata):
        execution.fingerprint.cache_clear()
        book = new_notebook(
            cells=[new_markdown_cell(prose), new_code_cell(code, metadata=metadata)]
        )
        execution.execute_if_changed(book, "chapter")
        assert book.cells[1].metadata == metadata
        return book.cells[1].outputs[0].text

    yield run
    execution.fingerprint.cache_clear()


def test_only_a_change_to_the_code_the_package_the_pins_or_the_data_runs_it_again(run, tmp_path):
    seen = [run()]
    (tmp_path / "book/intro.md").write_text("Other words")
    assert run("New prose", alt="New alt text") == seen[0]
    for name in ("lecture_code/loss.py", "requirements.txt", "book/table.csv"):
        (tmp_path / name).write_text("# changed")
        seen.append(run())
    seen.append(run(code="from uuid import uuid4; print(uuid4())"))
    assert len(set(seen)) == 5


def test_a_failed_run_is_not_kept(run):
    for _ in range(2):
        with pytest.raises(Exception, match="ZeroDivisionError"):
            run(code="1 / 0")
