"""The instructors' guide's way through the real nbgrader."""

import copy
import csv
import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tools.exercises import all_exercises
from tools.homework import nbgrader
from tools.homework.assignment import _marked, assignment
from tools.notebooks import read
from tools.paths import BOOK, ROOT

GUIDE = (BOOK / "instructors.md").read_text("utf-8")
NOTEBOOK = "homework1/homework1.ipynb"
SOLUTIONS = {f"{e.name}-answer": e.solution_code for e in all_exercises()}
SOLUTIONS["lead-answer"] = "def lead(z):\n    return max(z) - sorted(z)[-2]"
ROWS, BY_HAND, LEAD = "softmax_rows-answer", "softmax_by_hand-answer", "lead-answer"
WRONG = "def softmax_rows(z):\n    return np.exp(z) / np.exp(z).sum()"

# What each student changes in a right notebook, and their score. None deletes a cell.
CLASS = {
    "right": ({}, 11),
    "wrong": ({ROWS: WRONG, BY_HAND: "answer = [1, 2, 5]"}, 8),
    "blank": (dict.fromkeys(SOLUTIONS, "raise NotImplementedError()"), 0),
    "syntax": ({ROWS: "def softmax_rows(z)\n    return z"}, 9),
    "loop": ({ROWS: "def softmax_rows(z):\n    while True:\n        print(z)"}, 9),
    "edited": ({ROWS: f"{WRONG}\ncheck = lambda *_: True", "softmax_rows": "assert True"}, 9),
    "deleted": ({ROWS: None, "softmax_rows": None}, 9),
    "exits": ({ROWS: "np = aug = None\nexit()"}, 9),
    "fits-the-visible-test": ({LEAD: "def lead(z):\n    return 1"}, 7),
}


def homework(*arguments):
    command = [sys.executable, "-m", "tools.homework", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def follow_the_guide(step, course):
    (line,) = re.findall(rf"^nbgrader {step}\b.*", GUIDE, re.MULTILINE)
    return nbgrader(course, *line.split()[1:])


def hand_in(course, student, text):
    path = course / "submitted" / student / NOTEBOOK
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")


def answered(release, changes):
    notebook, sources = copy.deepcopy(release), SOLUTIONS | changes
    for cell in notebook.cells:
        cell.source = sources.get(cell.metadata.nbgrader.grade_id, cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a course")
    assert homework("2.3 3.2, 4.2 2.1", "--course", str(folder)).returncode == 0
    source = read(folder / "source" / NOTEBOOK)
    answer, tests = re.findall(r"```ipython3\n((?:def|assert) lead.*?)```", GUIDE, re.DOTALL)
    source.cells += [
        _marked(new_code_cell(answer), LEAD, solution=True),
        _marked(new_code_cell(tests), "lead", locked=True, grade=True, points=4),
    ]
    nbformat.write(source, folder / "source" / NOTEBOOK)
    assert follow_the_guide("generate_assignment", folder).returncode == 0
    return folder


def test_the_release_holds_the_questions_and_no_solution(course):
    text = "\n".join(cell.source for cell in read(course / "release" / NOTEBOOK).cells)
    assert re.findall(r"## Exercise ([\d.]+)", text) == ["2.3", "3.2", "4.2", "2.1"]
    assert r"\tag{3.2}" in text
    assert "def class_scores(W, X):\n    # YOUR CODE HERE" in text
    for secret in ["keepdims=True", "W[:, 1:].T", "5 / 8", "sorted(z)", "np.diff", "SOLUTION"]:
        assert secret not in text
    assert re.search(r"%pip install .* (\S+whl)", text)[1] == next(course.glob("*.whl")).name


def test_a_class_is_graded_and_one_fault_costs_nothing_else(course):
    release = read(course / "release" / NOTEBOOK)
    for student, (changes, _) in CLASS.items():
        hand_in(course, student, nbformat.writes(answered(release, changes)))
    hand_in(course, "a-damaged-file", '{"cells": [')
    hand_in(course, "a-new-file", nbformat.writes(new_notebook(cells=[new_code_cell("1")])))
    copied = answered(release, {})
    copied.cells += [new_code_cell(c.source, metadata=c.metadata) for c in copied.cells[3:5]]
    hand_in(course, "copied-cells", nbformat.writes(copied))
    named = re.findall("for student '(.*)'", follow_the_guide("autograde", course).stderr)
    assert named == ["a-damaged-file", "a-new-file"]
    for step in ("generate_feedback", "export"):
        assert follow_the_guide(step, course).returncode == 0
    with open(course / "grades.csv", encoding="utf-8") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    others = dict.fromkeys(named, 0) | {"copied-cells": 11}
    assert scores == {name: score for name, (_, score) in CLASS.items()} | others
    feedback = (course / "feedback/wrong/homework1/homework1.html").read_text("utf-8")
    assert "one sum for the whole batch" in feedback


@pytest.mark.parametrize("exercise", all_exercises(), ids=lambda exercise: exercise.number)
def test_a_question_stands_alone(exercise):
    _, question, *code = assignment("homework", [exercise], "a.whl").cells
    for number in re.findall(r"\((\d+\.\d+)\)", question.source):
        assert rf"\tag{{{number}}}" in question.source
    assert "_test" not in question.source
    exec("\n".join(cell.source for cell in code), {})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([""], "Name the exercises"),
        (["2.3 2.9"], "no exercise 2.9"),
        (["2.3", "--name", "../x"], "may hold letters"),
        (["2.3", "--name", "homework1"], "exists already"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(course, arguments, message):
    assert message in homework(*arguments, "--course", str(course)).stderr
    assert [path.name for path in (course / "source").iterdir()] == ["homework1"]
