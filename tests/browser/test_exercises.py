import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.browser import open_page
from tools.contents import chapters
from tools.exercises import exercises
from tools.markdown import code_blocks
from tools.notebooks import read
from tools.paths import ROOT

SOFTMAX = "def my_softmax(z):\n    return np.exp(z) / np.exp(z).sum()"
PATIENCE = 90_000


@pytest.fixture
def chapter(visit, served):
    return lambda name="02_softmax", **settings: visit(f"book/{name}", root=served, **settings)


def panel(page, name):
    return page.locator(f".exercise[data-name={name}]")


def verdict(box):
    finished = box.locator(".exercise-verdict:is([data-outcome=right], [data-outcome=wrong])")
    return finished.inner_text(timeout=PATIENCE)


def submit(page, name, code):
    box = panel(page, name)
    box.get_by_role("textbox").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    box.get_by_role("button", name="Check").click()
    return verdict(box)


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_every_starter_printed_bug_and_solution(chapter, path):
    page, printed = chapter(path.stem), list(exercises(read(path)))
    for exercise in printed:
        box = panel(page, exercise.name)
        box.get_by_role("button", name="Check").click()
        assert verdict(box) == f"{exercise.name}: not attempted yet."
        for bug in code_blocks(exercise.exercise.source):
            assert "not right yet" in submit(page, exercise.name, bug)
        assert submit(page, exercise.name, exercise.solution_code) == f"{exercise.name}: correct."
    expect(page.locator(".exercise-count")).to_contain_text(f"{len(printed)} of {len(printed)}")


def test_python_loads_only_when_asked_shows_progress_and_recovers_from_a_failure(chapter):
    page = chapter()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert not [url for url in loaded if "/python/" in url]
    assert not page.workers
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=503))
    assert "could not start" in submit(page, "softmax", SOFTMAX)
    page.context.unroute("**/*.wasm")
    panel(page, "softmax").get_by_role("button", name="Check").click()
    expect(panel(page, "softmax").get_by_role("progressbar")).to_be_visible()
    assert verdict(panel(page, "softmax")) == "softmax: correct."
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_output_errors_loops_and_crashes(chapter):
    page = chapter()
    output = panel(page, "softmax").locator(".exercise-output")
    assert "correct" in submit(page, "softmax", f"print('<img src=x>')\n{SOFTMAX}")
    expect(output).to_have_text("<img src=x>")
    assert "line 2: return z.summ()" in submit(
        page, "softmax", "def my_softmax(z):\n return z.summ()"
    )
    assert "write it yourself" in submit(page, "softmax", "my_softmax = softmax")
    assert "never ends" in submit(page, "softmax", "while True:\n    print('again')")
    expect(output).to_contain_text("left out")
    assert "crash" in submit(page, "softmax", "import os\nos._exit(1)")
    assert submit(page, "softmax", SOFTMAX.replace("(z).", "(z − 0).")) == "softmax: correct."


def test_answers_and_passes_survive_a_reload_and_can_be_reset(chapter):
    page = chapter()
    submit(page, "softmax", SOFTMAX)
    submit(page, "temperature", "answer = 7")
    open_page(page, page.url)
    box, count = panel(page, "softmax"), page.locator(".exercise-count")
    expect(box).to_contain_text("Passed (1 of 4 done)")
    expect(panel(page, "temperature").get_by_role("textbox")).to_have_text("answer = 7")
    box.get_by_role("button", name="Reset").click()
    expect(count).to_contain_text("0 of 4")
    box.get_by_role("textbox").press("ControlOrMeta+z")
    expect(count).to_contain_text("1 of 4")
    box.get_by_role("button", name="Reset").click()
    open_page(page, page.url)
    expect(box.get_by_role("textbox")).to_have_text("def my_softmax(z):    ...")


def test_answers_stored_in_the_first_format_open(chapter):
    page = chapter()
    stored = json.loads((ROOT / "tests/stored/answers-1.json").read_text("utf-8"))
    page.evaluate("entries => Object.assign(localStorage, entries)", stored)
    open_page(page, page.url)
    expect(panel(page, "temperature")).to_contain_text("answer = 0.44")
    expect(panel(page, "temperature")).to_contain_text("Passed (1 of 4 done)")
    expect(panel(page, "softmax")).to_contain_text("return np.exp(z)")


def test_the_keyboard_is_enough_and_tab_leaves_the_editor(chapter):
    page = chapter()
    box = panel(page, "softmax")
    box.get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.type("def my_softmax(z):\ne = np.exp(z)\nreturn e / e.sum()")
    page.keyboard.press("Shift+Enter")
    assert verdict(box) == "softmax: correct."
    page.keyboard.press("Tab")
    expect(box.get_by_role("button", name="Check")).to_be_focused()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_on_a_phone_it_fits_and_axe_finds_nothing(chapter, theme):
    page = chapter(width=390, theme=theme, has_touch=True, is_mobile=True)
    submit(page, "softmax", "def my_softmax(z):  # 'a' try\n    print(1, None, 'a')\n    return z")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not Axe().run(page, context=".exercise").response["violations"]


def test_from_a_file_each_exercise_names_make_serve(visit):
    page = visit("book/02_softmax")
    expect(page.locator(".exercise-note", has_text="make serve")).to_have_count(4)
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
