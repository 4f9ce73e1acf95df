"""Setting homework, as the instructors' guide says."""

import base64
import re

import nbformat
import pytest
from instructor import NOTEBOOK, chapter_of, own_exercise, tool

from tools.exercises import all_exercises
from tools.homework.assignment import assignment
from tools.notebooks import read


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a course")
    own = chapter_of(*own_exercise("91.1"), *own_exercise("91.2", "margin", private=True))
    nbformat.write(own, folder / "questions.ipynb")
    result = tool("tools.homework", "2.3 3.2, 4.2 2.1 91.1 91.2", "--course", folder)
    assert result.returncode == 0, result.stderr
    return folder


def test_the_release_holds_the_questions_and_no_solution(course):
    text = "\n".join(cell.source for cell in read(course / "release" / NOTEBOOK).cells)
    assert re.findall(r"## Exercise ([\d.]+)", text) == ["2.3", "3.2", "4.2", "2.1", "91.1", "91.2"]
    assert r"\tag{3.2}" in text
    assert "def class_scores(W, X):\n    # YOUR CODE HERE" in text
    for secret in ["keepdims=True", "W[:, 1:].T", "5 / 8", "sorted(z)", "np.diff", "SOLUTION"]:
        assert secret not in text
    assert re.search(r"%pip install .* (\S+whl)", text)[1] == next(course.glob("*.whl")).name


def test_a_private_question_ships_no_marking_in_any_form(course):
    text = "\n".join(cell.source for cell in read(course / "release" / NOTEBOOK).cells)
    (packed,) = re.findall(r'b64decode\("(.*?)"', text)
    assert b"lead_marking" in base64.b64decode(packed)
    assert "margin_marking" not in text


def test_students_can_check_an_own_exercise_with_the_package_that_they_have(course, capsys):
    cells = {c.metadata.nbgrader.grade_id: c for c in read(course / "release" / NOTEBOOK).cells}
    names = {"lead": lambda z: max(z) - min(z)}
    exec(cells["lead_marking-marking"].source, names)
    with pytest.raises(AssertionError):
        exec(cells["lead_marking"].source, names)
    assert "over the last class" in capsys.readouterr().out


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
    assert message in tool("tools.homework", *arguments, "--course", course).stderr
    assert [path.name for path in (course / "source").iterdir()] == ["homework1"]


def test_a_solution_that_fails_its_own_marking_is_not_set(tmp_path):
    cells = own_exercise("91.1")
    cells[3].source = cells[3].source.replace("[-2]", "[0]")
    nbformat.write(chapter_of(*cells), tmp_path / "questions.ipynb")
    assert "over the last class" in tool("tools.homework", "91.1", "--course", tmp_path).stderr
    assert not (tmp_path / "source").exists()
