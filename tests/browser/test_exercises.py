import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.browser import open_page
from tools.contents import chapters
from tools.markdown import code_blocks
from tools.notebooks import read
from tools.paths import ROOT
from tools.site.editors import public_exercises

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


def text_in(box):
    return "\n".join(box.locator(".cm-line").all_text_contents())


def write(page, name, code):
    box = panel(page, name)
    box.get_by_role("textbox").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    return box


def submit(page, name, code):
    box = write(page, name, code)
    box.get_by_role("button", name="Check").click()
    return verdict(box)


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_every_starter_printed_bug_and_solution(chapter, path):
    page, printed = chapter(path.stem), public_exercises(read(path))
    for exercise in printed:
        box = panel(page, exercise.name)
        box.get_by_role("button", name="Check").click()
        if bugs := code_blocks(exercise.question.source):
            assert text_in(box) == bugs[0].rstrip()
        assert verdict(box).startswith("Not right yet." if bugs else "Not attempted yet.")
        assert submit(page, exercise.name, exercise.solution_code) == "Correct."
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
    assert verdict(panel(page, "softmax")) == "Correct."
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_output_errors_loops_and_crashes(chapter):
    page = chapter()
    output = panel(page, "softmax").locator(".exercise-output")
    assert "Correct" in submit(page, "softmax", f"print('<img src=x>')\n{SOFTMAX}")
    expect(output).to_have_text("<img src=x>")
    assert "line 2: return z.summ()" in submit(
        page, "softmax", "def my_softmax(z):\n return z.summ()"
    )
    assert "write it yourself" in submit(page, "softmax", "my_softmax = softmax")
    assert "cannot ask" in submit(page, "softmax", "input()")
    loop = "def my_softmax(z):\n    while True:\n        print('again')"
    assert "never ends" in submit(page, "softmax", loop)
    expect(output).to_contain_text("again")
    expect(output).to_contain_text("left out")
    assert "crash" in submit(page, "softmax", "import os\nos._exit(1)")
    assert submit(page, "softmax", SOFTMAX.replace("(z).", "(z − 0).")) == "Correct."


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
    box.get_by_role("button", name="Undo").click()
    expect(count).to_contain_text("1 of 4")
    box.get_by_role("button", name="Reset").click()
    open_page(page, page.url)
    expect(box.get_by_role("textbox")).to_have_text("def my_softmax(z):    ...")
    box.get_by_role("button", name="Restore what passed").click()
    assert text_in(box) == SOFTMAX


def test_two_tabs_show_one_answer(chapter):
    first = chapter()
    second = first.context.new_page()
    open_page(second, first.url)
    submit(first, "softmax", SOFTMAX)
    box = panel(second, "softmax")
    expect(box).to_contain_text("Passed")
    box.get_by_role("textbox").press("ControlOrMeta+End")
    second.keyboard.type(" ")
    expect(panel(first, "softmax").get_by_role("button", name="Restore")).to_be_visible()
    assert text_in(box) == text_in(panel(first, "softmax")) == f"{SOFTMAX} "


def test_each_check_gets_only_the_functions_that_last_passed(chapter):
    page = chapter()
    assert submit(page, "softmax_by_hand", "sum = 8\nanswer = [1/sum, 2/sum, 5/sum]") == "Correct."
    assert "Not right" in submit(page, "softmax", "def my_softmax(z):\n    np.exp = z")
    summed = "def my_softmax(z):\n    return np.exp(z) / sum(np.exp(z))"
    assert submit(page, "softmax", summed) == "Correct."
    write(page, "softmax", f"{summed}  # a comment")
    rows = "def softmax_rows(Z):\n    return np.array([my_softmax(z) for z in Z])"
    assert submit(page, "softmax_rows", rows) == "Correct."


def test_a_verdict_belongs_to_the_code_shown(chapter):
    page = chapter()
    box = panel(page, "softmax")
    shown = box.locator(".exercise-verdict")
    submit(page, "softmax", SOFTMAX)
    slow = f"import time\nend = time.time() + 1\nwhile time.time() < end: pass\n{SOFTMAX}"
    write(page, "softmax", slow)
    expect(shown).to_be_hidden()
    for button in ["Check", "Check", "Reset"]:
        box.get_by_role("button", name=button).click()
    submit(page, "temperature", "answer = 7")
    expect(shown).to_be_hidden()
    box.get_by_role("button", name="Check").click()
    assert verdict(box) == "Not attempted yet."
    box.get_by_role("button", name="Restore").click()
    assert text_in(box) == slow


def test_lines_pasted_below_a_function_keep_their_own_indentation(chapter):
    page = chapter("07_gradient_descent", permissions=["clipboard-read", "clipboard-write"])
    project = public_exercises(read(ROOT / "book/07_gradient_descent.ipynb"))[-1]
    box = write(page, "train", project.solution_code.rstrip())
    lines = code_blocks(project.question.source, "pycon")[-1]
    page.evaluate("text => navigator.clipboard.writeText(text)", lines)
    for key in ["Enter", "ControlOrMeta+v", "Shift+Enter"]:
        page.keyboard.press(key)
    assert verdict(box) == "Correct."
    expect(box.locator(".exercise-output")).to_have_text("89")


def test_a_download_that_hangs_is_reported_and_can_be_tried_again(chapter):
    page = chapter()
    page.clock.install()
    page.context.route("**/worker.js", lambda route: None)
    box = write(page, "softmax", SOFTMAX)
    box.get_by_role("button", name="Check").click()
    page.clock.fast_forward(21_000)
    assert "nothing arrived" in verdict(box)
    page.context.unroute("**/worker.js")
    assert submit(page, "softmax", SOFTMAX) == "Correct."


def test_answers_stored_in_the_first_format_open(chapter):
    page = chapter()
    stored = json.loads((ROOT / "tests/stored/answers-1.json").read_text("utf-8"))
    page.evaluate("entries => Object.assign(localStorage, entries)", stored)
    open_page(page, page.url)
    expect(panel(page, "temperature")).to_contain_text("answer = 0.44")
    expect(panel(page, "temperature")).to_contain_text("Passed (1 of 4 done)")
    expect(panel(page, "softmax")).to_contain_text("return np.exp(z)")


def test_the_keyboard_is_enough_tab_indents_and_escape_then_tab_leaves(chapter):
    page = chapter()
    box = write(page, "softmax", "def my_softmax(z):\n  e = np.exp(z)\n  if True:\n")
    for key in ["Tab", "Tab", *"return e / e.sum()", "Shift+Enter"]:
        page.keyboard.press(key)
    assert verdict(box) == "Correct."
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box.get_by_role("button", name="Check")).to_be_focused()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_on_a_phone_it_fits_and_axe_finds_nothing(chapter, theme):
    page = chapter(width=390, theme=theme, has_touch=True, is_mobile=True)
    submit(page, "softmax", "def my_softmax(z):  # 'a' try\n    print(1, None, 'a')\n    return z")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not Axe().run(page, context=".exercise").response["violations"]


def test_the_verdict_is_brought_into_view(chapter):
    page = chapter(width=390)
    box = write(page, "softmax", f"print(*range(30), sep='\\n')\n{SOFTMAX}")
    box.get_by_role("button", name="Check").evaluate("button => button.scrollIntoView(false)")
    page.keyboard.press("Shift+Enter")
    assert verdict(box) == "Correct."
    expect(box.locator(".exercise-verdict")).to_be_in_viewport(ratio=1)


def test_from_a_file_each_exercise_names_make_serve(visit):
    page = visit("book/02_softmax")
    expect(page.locator(".exercise-note", has_text="make serve")).to_have_count(4)
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
