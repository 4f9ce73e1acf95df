import re

import pytest

from tools.notebooks import BOOK, ROOT, python_blocks

GUIDE = (BOOK / "instructors.md").read_text("utf-8")
RECIPES = python_blocks(GUIDE) + python_blocks((ROOT / "README.md").read_text("utf-8"))


@pytest.mark.parametrize("code", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_runs_and_produces_something(code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out or list(tmp_path.iterdir())


def test_the_lesson_plans_add_up():
    one, three = GUIDE.split("## The find")[0].split("## Three lectures")
    assert sum(map(int, re.findall(r"(\d+) \| \d+ \|", one))) == 80
    assert sum(map(int, re.findall(r"(\d+) \| \d+ \|", three))) == 3 * 50
