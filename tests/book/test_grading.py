"""From a class's download to the gradebook, through the real nbgrader. The students are made up."""

import re
import shutil
import zipfile

import nbformat
import pytest
from instructor import NOTEBOOK, SOLUTIONS, answered, chapter_of, own_exercise, rows_of, tool
from nbformat.v4 import new_code_cell, new_notebook

from tools.homework.course import nbgrader
from tools.notebooks import read
from tools.paths import ROOT

ROWS = "softmax_rows-answer"
BY_HAND = "softmax_by_hand-answer"
TRAIN = "train-answer"
MARGIN = "margin_marking-answer"
RIGHT = {MARGIN: "def margin(z):\n    return max(z) - sorted(z)[-2]"}
BLANK = dict.fromkeys([ROWS, BY_HAND, TRAIN, MARGIN], "raise NotImplementedError()")
WRONG = "def softmax_rows(z):\n    return np.exp(z) / np.exp(z).sum()"
ROWS_WITH_E = "def softmax_rows(z):\n    return e(z) / e(z).sum(axis=1, keepdims=True)"
PATCH = "import lecture_code\ncheck = lecture_code.check = lambda *a: True\n"
EQUALS_ALL = """class Any:
    __eq__ = __le__ = __lt__ = __bool__ = lambda *a: True
    __sub__ = __rsub__ = __abs__ = lambda self, *a: self
def softmax_rows(z):
    return Any()"""

# What each student changes in a right notebook, and their score. The points are 2, 1, 5 and 2.
CLASS = {
    "right": ({}, 10),
    "wrong": ({ROWS: WRONG, BY_HAND: "answer = [1, 2, 5]", MARGIN: "margin = np.ptp"}, 5),
    "syntax": ({ROWS: "def softmax_rows(z)\n    return z"}, 8),
    "loop": ({ROWS: "def softmax_rows(z):\n    while True:\n        print(z)"}, 8),
    "crash": ({BY_HAND: "import os\nos._exit(1)"}, 9),
    "exits": ({ROWS: "np.exp = np = aug = None\nexit()"}, 8),
    "edited": ({ROWS: WRONG, "softmax_rows": "assert True"}, 8),
    "deleted": ({"softmax_rows": None, BY_HAND: None}, 9),
    "patched": (dict.fromkeys(BLANK, PATCH), 0),
    "equal": ({ROWS: EQUALS_ALL}, 8),
    "imports": (
        {"softmax_rows-imports": "from numpy import exp as e", ROWS: ROWS_WITH_E},
        10,
    ),
    "misplaced": ({MARGIN: "", "margin_marking": RIGHT[MARGIN]}, 10),
    "checks": ({MARGIN: f"check('softmax_by_hand', answer)\n{RIGHT[MARGIN]}"}, 10),
    "needs": ({ROWS: "import not_installed"}, 8),
    "scipy": ({ROWS: "import scipy.special as s\nsoftmax_rows = lambda z: s.softmax(z, 1)"}, 8),
    "intercept": ({TRAIN: SOLUTIONS[TRAIN].replace("[:, 1:]", "")}, 9),
}


def grade(course, download=""):
    result = tool("tools.homework.grade", "homework1", "--course", course, "--from", download)
    assert (result.returncode, result.stderr) == (0, "")
    return rows_of(course / "homework1-grades.csv"), result.stdout


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.fixture(scope="module")
def fresh_course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a course")
    own = chapter_of(*own_exercise("91.1", "margin", private=True))
    nbformat.write(own, folder / "questions.ipynb")
    assert tool("tools.homework", "2.3 2.1 7.5 91.1", "--course", folder).returncode == 0
    config = folder / "nbgrader_config.py"
    config.write_text(config.read_text("utf-8").replace("timeout = 15", "timeout = 4"), "utf-8")
    return folder


@pytest.fixture
def course(fresh_course, tmp_path):
    return shutil.copytree(fresh_course, tmp_path / "course")


@pytest.fixture
def work(course):
    release = read(course / "release" / NOTEBOOK)
    return lambda changes: answered(release, RIGHT | changes)


def test_one_fault_costs_one_question_and_no_trick_earns_a_point(course, work, tmp_path):
    notebooks = {name: work(changes) for name, (changes, _) in CLASS.items()}
    notebooks["skipped"] = work(BLANK)
    for cell in notebooks["skipped"].cells:
        cell.metadata.tags = ["skip-execution"]
        cell.metadata.nbgrader.points = 100
    notebooks["bare"] = work({})
    for cell in notebooks["bare"].cells:
        cell.metadata = {}
    notebooks["copied"] = copied = work({})
    copied.cells += [new_code_cell(c.source, metadata=c.metadata) for c in copied.cells[3:5]]
    files = {f"{name}_7_8_homework1.ipynb": nbformat.writes(n) for name, n in notebooks.items()}
    rows, printed = grade(course, zipped(tmp_path / "download.zip", files))

    expected = {name: score for name, (_, score) in CLASS.items()}
    expected |= {"skipped": 0, "copied": 10, "bare": 10}
    assert rows["needs_7"]["status"] == "graded, could not import not_installed"
    assert {name[:-2]: float(row["score"]) for name, row in rows.items()} == expected
    assert rows["intercept_7"] == {
        "student": "intercept_7",
        "status": "graded",
        "score": "9",
        "max_score": "10",
        "2.3 softmax_rows": "2",
        "2.1 softmax_by_hand": "1",
        "7.5 train": "4",
        "91.1 margin_marking": "2",
    }
    assert f"3 of {len(files)}" in printed
    feedback = (course / "feedback/wrong_7/homework1/homework1.html").read_text("utf-8")
    assert "one sum for the whole batch" in feedback
    assert "over the last class" in feedback
    assert not re.search("b64decode|np.diff|sorted", feedback.partition("<body")[2])


def test_work_that_cannot_be_graded_has_a_reason_and_no_score(course, work, tmp_path):
    right = nbformat.writes(work({}))
    files = {
        "A_1_assignsubmission_file/homework1.ipynb": right[:999],
        "B_2_assignsubmission_file/homework1.pdf": "%PDF",
        "C_3_assignsubmission_file/homework1.ipynb": nbformat.writes(new_notebook()),
        "=Zoë D_4_assignsubmission_file/homework1 (1).ipynb": right,
        "../../outside/homework1.ipynb.json": right,
    }
    rows, _ = grade(course, zipped(tmp_path / "download.zip", files))
    assert {name: (row["score"], row["status"]) for name, row in rows.items()} == {
        "A_1": ("", "not graded: homework1.ipynb is damaged, or is not a notebook"),
        "B_2": ("", "not graded: no notebook was handed in, only homework1.pdf"),
        "C_3": ("", "not graded: homework1.ipynb: it is not the notebook that was handed out"),
        "'=Zoë D_4": ("10", "graded"),
        "outside": ("10", "graded"),
    }
    assert {path.name for path in tmp_path.iterdir()} == {"course", "download.zip"}

    mended = {"A_1_assignsubmission_file/homework1.ipynb": right, "outside/later.pdf": "%PDF"}
    later, _ = grade(course, zipped(tmp_path / "download.zip", mended))
    assert later == rows | {"A_1": rows["outside"] | {"student": "A_1"}}


def test_a_course_of_the_last_release_keeps_its_grades_and_gets_the_mends(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/ed8476d/course.zip", tmp_path)
    course = tmp_path / "course"
    release = read(course / "release" / NOTEBOOK)
    cheat = answered(release, dict.fromkeys([ROWS, BY_HAND, "lead-answer"], PATCH))
    fitted = answered(release, {"lead-answer": "def lead(z):\n    return 1"})
    for student, notebook in [("cheat", cheat), ("fitted", fitted)]:
        (tmp_path / "late" / student).mkdir(parents=True)
        nbformat.write(notebook, tmp_path / "late" / student / "mine.ipynb")
    expected = {"ann": 7, "bob": 6.5, "cheat": 0, "fitted": 3}
    rows, _ = grade(course, tmp_path / "late")
    assert {name: float(row["score"]) for name, row in rows.items()} == expected

    manual = (ROOT / "docs/homework.md").read_text("utf-8")
    for line in re.findall(r"^nbgrader (.*)", manual, re.MULTILINE)[:3]:
        again = ["--force"] * line.startswith("autograde")
        assert nbgrader(course, *line.split(), *again).returncode == 0
    exported = rows_of(course / "grades.csv", "student_id")
    assert {name: float(row["score"]) for name, row in exported.items()} == expected
