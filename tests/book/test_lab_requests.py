"""The lab's requests, as the page makes them."""

import json

import pytest

from tools.answers.lab import respond
from tools.exercises import exercises
from tools.notebooks import read
from tools.paths import BOOK
from tools.site.lab import for_the_lab


def ask(action, **arguments):
    return json.loads(respond(json.dumps({"action": action, **arguments})))


@pytest.mark.parametrize("solutions", ["yes", "no"])
def test_the_books_code_trains_in_either_edition(solutions, monkeypatch):
    monkeypatch.setenv("SOLUTIONS", solutions)
    answers = [
        {"title": each.number, "code": for_the_lab(each)["book"], "variable": each.variable}
        for each in exercises(read(BOOK / "lab.ipynb"))
    ]
    assert all(("def " in answer["code"]) == (solutions == "yes") for answer in answers)
    last = ask("start", answers=answers, settings={"epochs": 1, "images": 5000})
    while "weights" in (reply := ask("advance")):
        last = reply
    assert reply == {"finished": True}
    assert last["epochs"][-1] == 1
    assert ask("test", weights=last["weights"])["accuracy"] > 0.85
