"""The lab, from the first press to the reader's own model."""

import json
import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lecture_code import aug
from tools.contents import with_solutions

PATIENCE = 120_000


@pytest.fixture
def lab(visit, served):
    return lambda **settings: visit("book/lab", root=served, **settings)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def write(page, name, code):
    page.locator(f".exercise[data-name={name}]").get_by_role("textbox").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def ending(page):
    expect(page.locator(".lab-stop")).to_be_disabled(timeout=PATIENCE)
    return page.locator(".lab-status").inner_text()


def train(page, **settings):
    for name, value in settings.items():
        control = page.locator(f"#lab-trainer [name={name}]")
        (control.select_option if name in ("features", "images") else control.fill)(str(value))
    press(page, "Train")
    return ending(page)


def accuracy(words):
    return float(re.search(r"([\d.]+)%", words)[1])


def draw_a_7(page):
    pad = page.locator("#lab-model").get_by_role("application")
    pad.focus()
    for key, times in [("ArrowLeft", 3), (" ", 1), ("ArrowRight", 6)]:
        for _ in range(times):
            page.keyboard.press(key)
    for key in ["ArrowDown", "ArrowDown", "ArrowLeft"] * 4 + [" "]:
        page.keyboard.press(key)
    expect(page.locator(".lab-reading")).to_contain_text("Read as 7", timeout=PATIENCE)
    press(page, "Clear")


def test_the_books_code_trains_on_pixels_and_features_and_reads_a_drawing(lab, mnist):
    page, fetched = lab(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    assert "Write Exercise L.1 first" in train(page)
    press(page, "Use the book's code")
    assert accuracy(train(page)) > 92
    expect(page.locator(".lab-weights canvas")).to_have_count(10)
    expect(page.locator(".lab-errors canvas")).to_have_count(10, timeout=PATIENCE)
    draw_a_7(page)

    expect(page.get_by_text("Test accuracy:")).to_have_count(0)
    press(page, "Show the test score")
    with page.expect_download() as download:
        press(page, "Download the weights")
    predicted = (aug(mnist.X_test) @ np.load(download.value.path()).T).argmax(axis=1)
    score = page.get_by_text("Test accuracy:").inner_text(timeout=PATIENCE)
    assert accuracy(score) == pytest.approx(100 * np.mean(predicted == mnist.y_test), abs=0.06)

    assert accuracy(train(page, features=1, step_size=2, batch_size=20, epochs=6)) >= 98.9
    draw_a_7(page)
    expect(page.locator(".lab-charts polyline")).to_have_count(4)
    found = Axe().run(page, context="article", options={"preload": False}).response["violations"]
    assert not [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")]

    page.reload()
    assert train(page, features=0, epochs=1, images=20000).startswith("Finished")
    assert len([url for url in fetched if "/mnist/" in url]) == 4


def test_wrong_code_trains_and_each_failure_ends_in_plain_words(lab):
    page = lab(width=390, has_touch=True, is_mobile=True)
    expect(page.locator("[name=images]")).to_have_value("20000")
    press(page, "Use the book's code")
    page.context.route("**/mnist/*", lambda route: route.fulfill(status=503))
    assert "could not be fetched" in train(page, epochs=1)
    page.context.unroute("**/mnist/*")

    start = "def descent_step(W, X, y, step_size):\n    "
    write(page, "lab_step", f"{start}return W + step_size * loss_and_gradient(W, X, y)[1]")
    assert accuracy(train(page, step_size=0.001)) < 10
    expect(page.locator(".lab-advice")).to_contain_text("The sign is flipped", timeout=PATIENCE)
    for body, words in [
        ("return W / 0", "NaN"),
        ("return W - missing", "error in Exercise L.3.\nNameError"),
        ("return np.ones(2**28 - 1, 'f8'), np.ones(2**28 - 1, 'f8')", "lack of memory"),
        ("while True: pass", "a loop that never ends"),
    ]:
        write(page, "lab_step", start + body)
        assert words in train(page)
        expect(page.locator("[data-name=lab_step]")).to_contain_text(body)

    press(page, "Use the book's code")
    page.locator("[name=epochs]").fill("100")
    press(page, "Train")
    expect(page.locator(".lab-runs li").last).to_contain_text(
        re.compile(r"accuracy [5-9]\d"), timeout=PATIENCE
    )
    press(page, "Stop")
    assert ending(page).startswith("Stopped: loss")
    expect(page.locator(".lab-errors canvas")).to_have_count(10, timeout=PATIENCE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_an_answer_that_passed_in_its_chapter_is_filled_in_and_left_as_it_was(lab):
    page = lab()
    code = "def descent_step(W, X, y, step_size):\n    return W  # mine"
    key = "lecture-code:answer:/html/:descent_step"
    saved = json.dumps({"version": 1, "code": "a later edit", "passed": code})
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, saved])
    page.reload()
    editor = page.locator("[data-name=lab_step]")
    expect(editor).to_contain_text("# mine")
    press(page, "Use the book's code")
    expect(editor).to_contain_text("W - step_size" if with_solutions() else "import book_step")
    editor.get_by_role("button", name="Undo").click()
    expect(editor).to_contain_text("# mine")
    assert page.evaluate("key => localStorage.getItem(key)", key) == saved
