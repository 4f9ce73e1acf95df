import base64
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from lecture_code import aug, mistakes, sigmoid, softmax
from lecture_code.features import lower_left_ink

ANGLES = np.linspace(0, 2 * np.pi, 24)
STROKES = {
    0: [np.column_stack([50 + 25 * np.sin(ANGLES), 50 - 38 * np.cos(ANGLES)])],
    1: [[(54, 10), (46, 90)]],
    2: [[(25, 28), (42, 12), (66, 18), (68, 42), (45, 68), (20, 84), (50, 78), (85, 82)]],
    3: [[(28, 16), (58, 10), (70, 26), (46, 47), (72, 60), (68, 82), (44, 90), (24, 82)]],
    4: [[(30, 12), (20, 55), (78, 52)], [(68, 10), (64, 90)]],
    7: [[(18, 15), (78, 15), (45, 90)]],
}


def values(figure, panel):
    texts = figure.locator(f"#{panel} .value").all_inner_texts()
    return [float(text.replace("−", "-")) for text in texts]


def slide(figure, **settings):
    for name, value in settings.items():
        figure.locator(f"[name={name}]").fill(str(value))


def place(pad, stroke, scale=1.0):
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    return np.array(stroke) * scale * box["width"] / 100 + [box["x"], box["y"]]


def test_the_sigmoid(visit, mnist):
    figure = visit("book/01_sigmoid").locator("live-sigmoid")
    slide(figure, w0=-3.5, w1=12.3)
    rows = np.flatnonzero(np.isin(mnist.y_train, [3, 8]))[:200]
    p = sigmoid(-3.5 + 12.3 * lower_left_ink(mnist.X_train[rows]))
    expect(figure.get_by_role("status")).to_have_text(
        f"Threshold at x = {3.5 / 12.3:.3f}. At x = 0.5 the probability is "
        f"{sigmoid(-3.5 + 12.3 / 2):.4f}. "
        f"Right on {np.sum((p > 0.5) == (mnist.y_train[rows] == 8))} of 200 digits."
    )


def test_softmax_by_slider_keyboard_touch_and_reset(visit):
    figure = visit("book/02_softmax", 390, has_touch=True).locator("live-softmax")
    assert_allclose(values(figure, "probabilities"), softmax([-5, 2, 4]), atol=5e-5)
    slide(figure, z0=4.5, shift=-2, T=0.5)
    figure.locator("[name=z1]").press("ArrowRight")
    z = (np.array([4.5, 2.1, 4]) - 2) / 0.5
    assert_allclose(values(figure, "exponentials"), np.exp(z), atol=5e-5)
    assert_allclose(values(figure, "probabilities"), softmax(z), atol=5e-5)
    assert values(figure, "one-hot") == [1, 0, 0]
    figure.locator("[name=z0]").tap()
    assert values(figure, "one-hot") == [0, 0, 1]
    figure.get_by_text("Reset").tap()
    expect(figure.get_by_role("status")).to_contain_text("0.8807")


def test_the_denominator_steps(visit):
    figure = visit("book/04_denominator").locator("live-denominator")
    slide(figure, shift=-1)
    for expected in mistakes.iterate_mistake([-6, 1, 3], np.ones(3) / 3, 4)[1:]:
        assert_allclose(values(figure, "mistaken"), expected, atol=5e-5)
        assert_allclose(values(figure, "right"), softmax([-6, 1, 3]), atol=5e-5)
        figure.get_by_role("button", name="Step").click()


def test_the_digit_figure_has_the_trained_weights(visit, mnist, pixel_model):
    figure = visit("book/08_mnist").locator("live-digit")
    stored = base64.b64decode(json.loads(figure.get_attribute("data-settings"))["weights"])
    assert_allclose(np.frombuffer(stored, "<f4"), pixel_model.weights_.ravel(), atol=1e-5)
    for index in (0, 8, 29):
        figure.locator("[name=image]").select_option(str(index))
        z = pixel_model.weights_ @ aug(mnist.X_test[index])
        assert_allclose(values(figure, "scores"), z, atol=0.0051)
        assert_allclose(values(figure, "probabilities"), softmax(z), atol=6e-5)


@pytest.mark.parametrize("scale", [1, 0.4])
def test_drawn_digits_are_read_at_any_size(visit, scale):
    page = visit("book/08_mnist")
    for digit, strokes in STROKES.items():
        page.get_by_role("button", name="Clear").click()
        for stroke in strokes:
            first, *rest = place(page.locator("#pad"), stroke, scale)
            page.mouse.move(*first)
            page.mouse.down()
            for point in rest:
                page.mouse.move(*point)
            page.mouse.up()
        expect(page.locator("live-digit").get_by_role("status")).to_contain_text(f"Read as {digit}")


def test_drawing_by_keyboard_and_by_touch(visit):
    page = visit("book/08_mnist", 390, has_touch=True)
    pad, status = page.locator("#pad"), page.locator("live-digit").get_by_role("status")
    for key in ["Space", *["ArrowDown"] * 8, "Space"]:
        pad.press(key)
    expect(status).to_contain_text("Read as 1")
    page.get_by_role("button", name="Clear").tap()
    touch = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(place(pad, STROKES[0][0])):
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(status).to_contain_text("Read as 0")


def test_print_shows_the_still_picture(visit):
    page = visit("book/02_softmax")
    expect(page.locator("live-softmax img")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("live-softmax img")).to_be_visible()
