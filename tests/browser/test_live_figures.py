import base64
import io
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect
from scipy import ndimage

from lecture_code import aug, mistakes, prepare_digit, sigmoid, softmax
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


def lengths(figure, panel):
    """Each drawn bar's share of its track."""
    share = "bars => bars.map(bar => bar.offsetWidth / bar.parentNode.offsetWidth)"
    return np.array(figure.locator(f"#{panel} .bar").evaluate_all(share))


def draw(page, strokes, scale):
    page.get_by_role("button", name="Clear").click()
    for stroke in strokes:
        first, *rest = place(page.locator("#pad"), stroke, scale)
        page.mouse.move(*first)
        page.mouse.down()
        for point in rest:
            page.mouse.move(*point)
        page.mouse.up()


def picture(canvas):
    address = canvas.evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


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


@pytest.mark.parametrize("steps", [0, 1])
def test_a_shift_moves_the_mistaken_bars_and_not_the_right_ones(visit, steps):
    figure = visit("book/04_denominator").locator("live-denominator")
    for shift in (-6, 0.5, 6):
        for _ in range(steps):
            figure.get_by_role("button", name="Step").click()
        slide(figure, shift=shift)
        z = np.array([-5, 2, 4]) + shift
        for panel, p in [("mistaken", np.exp(z)), ("right", softmax(z))]:
            assert_allclose(lengths(figure, panel), (np.log10(p) + 6) / 12, atol=0.01)


def test_softmaxs_bars_its_tie_and_its_tiny_denominator(visit):
    figure = visit("book/02_softmax").locator("live-softmax")
    for shift in (0, -1, 2):
        slide(figure, shift=shift)
        z = np.array([-5, 2, 4]) + shift
        assert_allclose(lengths(figure, "exponentials"), np.minimum(1, np.exp(z) / 100), atol=0.01)
        assert_allclose(lengths(figure, "probabilities"), softmax(z), atol=0.01)
    expect(figure.locator("#exponentials .over")).to_have_count(1)
    slide(figure, shift=-6, T=0.1)
    expect(figure.locator("#exponentials .foot")).to_contain_text("2.06e-9")
    slide(figure, z1=4)
    expect(figure.get_by_role("status")).to_contain_text("Classes 1 and 2 tie")


def test_on_a_phone_sliders_are_long_and_can_be_nudged(visit):
    figure = visit("book/02_softmax", 390, has_touch=True).locator("live-softmax")
    assert figure.locator("[name=z0]").bounding_box()["width"] > 220
    figure.get_by_role("button", name="more").first.tap()
    assert values(figure, "scores")[0] == -4.9


@pytest.mark.parametrize(
    ("alpha", "verdict"),
    [(0.01, "crawls"), (0.4, "converges"), (0.98, "slowly"), (1, "for ever"), (1.1, "diverges")],
)
def test_descent_draws_the_path_that_it_names(visit, alpha, verdict):
    figure = visit("book/07_gradient_descent").locator("live-descent")
    slide(figure, alpha=alpha, start=-0.5)
    expect(figure.get_by_role("status")).to_contain_text(verdict)
    offsets = "dots => dots.map(dot => dot.cx.baseVal.value - dot.parentNode.clientWidth / 2)"
    w = np.array(figure.locator("circle").evaluate_all(offsets))[:10]
    assert w[0] < 0
    assert_allclose(w / w[0], (1 - 2 * alpha) ** np.arange(10), atol=1e-4)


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
def test_drawn_digits_are_framed_as_by_prepare_digit_and_read(visit, scale):
    page = visit("book/08_mnist")
    for digit, strokes in STROKES.items():
        draw(page, strokes, scale)
        expect(page.locator("live-digit").get_by_role("status")).to_contain_text(f"Read as {digit}")
        seen = np.array(picture(page.locator("#seen")).convert("L")) / 255
        framed = prepare_digit(picture(page.locator("#pad")).getchannel("A")).reshape(28, 28)
        # Each moves by whole pixels, so a centre near a half may round either way.
        assert_allclose(ndimage.center_of_mass(seen), 14, atol=0.55)
        apart = np.subtract(*map(ndimage.center_of_mass, (framed, seen))).round().astype(int)
        assert np.abs(np.roll(seen, apart, (0, 1)) - framed).sum() < 0.2 * framed.sum(), digit


def test_a_right_click_draws_nothing(visit):
    page = visit("book/08_mnist")
    page.get_by_role("button", name="Clear").click()
    page.locator("#pad").click(button="right")
    assert picture(page.locator("#pad")).getbbox() is None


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
    assert status.bounding_box()["y"] < pad.bounding_box()["y"] + 224 + 40


def test_print_shows_the_still_picture(visit):
    page = visit("book/02_softmax")
    expect(page.locator("live-softmax img")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("live-softmax img")).to_be_visible()


def test_the_next_letter_has_the_models_probabilities_and_is_sampled_by_them(visit):
    figure = visit("book/B_next_letter", 390).locator("live-letters")
    stored = base64.b64decode(json.loads(figure.get_attribute("data-settings"))["weights"])
    W, symbols = np.frombuffer(stored, "<f4").reshape(27, -1), list(".abcdefghijklmnopqrstuvwxyz")

    def expected(context, T):
        return softmax(W @ aug(np.eye(27)[[symbols.index(each) for each in context]].ravel()) / T)

    for typed, context, T in [("", "....", 1), ("Q", "...q", 2), ("<b>Zoë-Ann", "eann", 0.5)]:
        slide(figure, start=typed, T=T)
        p = expected(context, T)
        top = np.argsort(-p)[:6]
        assert_allclose(values(figure, "letters"), p[top], atol=1e-4)
        shown = figure.locator("#letters .row > :first-child").all_inner_texts()
        assert shown[:6] == [symbols[k] for k in top]
    slide(figure, start="ma", T=1)
    figure.get_by_role("button", name="Sample").evaluate(
        """button => {
            let seed = 1;
            Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
            for (let i = 0; i < 1000; i++) button.click();
        }"""
    )
    names = figure.locator("[name=sampled]").input_value().split()
    thirds = [symbols.index(f"{name}."[2]) for name in names]
    assert_allclose(np.bincount(thirds, minlength=27) / 1000, expected("..ma", 1), atol=0.04)
    expect(figure.get_by_role("status")).to_contain_text(names[-1])
    figure.get_by_text("Reset").click()
    expect(figure.get_by_role("status")).to_contain_text("nothing yet")


def test_typing_in_a_figure_works_none_of_the_pages_shortcuts(visit):
    page = visit("book/B_next_letter")
    start = page.locator("#start")
    start.fill("")
    for key in ["j", "/", "ArrowLeft", "o", "ArrowRight", "Enter"]:
        start.press(key)
    expect(start).to_have_value("jo/")
    expect(page.locator("live-letters").get_by_role("status")).to_contain_text("Sampled: jo")
