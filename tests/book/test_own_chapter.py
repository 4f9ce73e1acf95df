"""An instructor's own exercise, written as the guide says. test_editions.py builds one."""

import nbformat
import pytest
from instructor import chapter_of, own_exercise
from nbformat.v4 import new_code_cell

from lecture_code import Code
from tools.exercises import ExerciseError, all_exercises, exercises
from tools.kit.handouts import student_version
from tools.site.editors import try_own_exercises


def test_a_student_notebook_checks_it_and_shows_nothing_of_it(tmp_path, capsys):
    path = tmp_path / "11_margins.ipynb"
    nbformat.write(chapter_of(*own_exercise(), *own_exercise("11.2", "gap", private=True)), path)
    cells = student_version(path).cells
    text = "\n".join(cell.source for cell in cells)
    for secret in ["np.diff", "sorted(z)", "11.2", "gap"]:
        assert secret not in text
    names = {}
    for cell in cells[-3:]:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert "not attempted" in capsys.readouterr().out
    assert isinstance(names["lead_marking"], Code)


def test_a_marking_that_is_made_inside_the_starter_is_hidden_too():
    marking, question, starter, solution = own_exercise()
    starter.source = f"{marking.source}\n\n{starter.source}"
    notebook = chapter_of(question, starter, solution)
    (exercise,) = exercises(notebook)
    assert "np.diff" not in exercise.starter.source
    assert "def lead(z):" in exercise.blank
    try_own_exercises(notebook)


@pytest.mark.parametrize(
    ("place", "old", "new", "message"),
    [
        (0, "lead_marking =", "other =", "cell 5, .* no code cell above it makes lead_marking"),
        (0, "np.diff(", "scale * np.diff(", "cell 3, .* must run alone.*'scale' is not defined"),
        (0, "import numpy", "import scipy, numpy", "cell 3, .* NumPy, but not scipy"),
        (1, "### Exercise 11.1:", "Question:", "cell 4, .*Question.* start it like"),
        (2, "lead_marking", '"lead"', "cell 5, .* with no quotes"),
        (2, "check(lead_marking, lead)", "", "cell 5, .* ends in check"),
        (3, "```python", "```", "cell 6, .* exactly one python block"),
        (3, "[-2]", "[0]", "cell 6, .* over the last class"),
    ],
)
def test_a_cell_that_cannot_be_used_is_named(place, old, new, message):
    cells = own_exercise()
    cells[place].source = cells[place].source.replace(old, new)
    with pytest.raises(ExerciseError, match=message):
        try_own_exercises(chapter_of(new_code_cell("scale = 1"), *cells))


def test_an_exercise_of_the_package_cannot_be_private():
    _, question, starter, solution = own_exercise(private=True)
    starter.source = starter.source.replace("lead_marking", '"softmax"')
    with pytest.raises(ExerciseError, match="holds its answer"):
        exercises(chapter_of(question, starter, solution))


def test_two_exercises_cannot_share_a_name(tmp_path):
    path = tmp_path / "questions.ipynb"
    nbformat.write(chapter_of(*own_exercise("91.1"), *own_exercise("91.2")), path)
    with pytest.raises(ExerciseError, match="same name or number"):
        all_exercises([path])
