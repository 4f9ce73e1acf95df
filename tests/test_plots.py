import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from lecture_code import FoundDigits, SoftmaxRegression, plots


def test_a_given_axes_is_used_and_settings_are_left_alone():
    ax, before = plt.subplots()[1], dict(plt.rcParams)
    assert plots.lines([1, 2], {"a": [3, 4]}, "across", "up", ax=ax) is ax
    assert_allclose(ax.lines[0].get_xydata(), [[1, 3], [2, 4]])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("across", "up")
    assert dict(plt.rcParams) == before


def test_weight_images_share_one_symmetric_scale():
    figure = plots.weight_images([[-1, 0, 0, 1], [0, 0, 2, 5]])
    assert [ax.images[0].get_clim() for ax in figure.axes[:2]] == [(-5, 5), (-5, 5)]


def test_confusion_rows_are_true_labels():
    ax = plots.confusion_matrix(["a", "a", "a", "b"], ["a", "b", "b", "b"])
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "1", (1, 0): "2", (0, 1): "0", (1, 1): "1"}


def test_predictions_show_the_probabilities_and_mark_the_truth():
    bars = plots.predictions(np.eye(4)[:1], [[0.2, 0.8]], [0]).axes[0].patches
    assert [(bar.get_height(), bool(bar.get_hatch())) for bar in bars] == [
        (0.2, True),
        (0.8, False),
    ]


FASHION = [
    "T-shirt/top", "Trouser", "Pullover", "Dress", "Coat",
    "Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot",
]  # fmt: skip


@pytest.mark.parametrize("labels", [[0, 1, 2], [1, 2, 3], ["ash", "elm", "oak"]])
def test_decision_regions_put_each_point_in_its_own_class(labels):
    X, y = np.array([[5.0, 0], [0, 0], [0, 5]]), [labels[1], labels[0], labels[2]]
    ax = plots.decision_regions(SoftmaxRegression().fit(X, y).weights_, X, y)
    points = {c.get_label(): c.get_offsets().tolist() for c in ax.get_legend_handles_labels()[0]}
    assert points == {str(label): [x.tolist()] for label, x in zip(y, X, strict=True)}


def test_decision_regions_shade_each_place_by_its_winner():
    W, X = [[0, -1, 0], [0, 1, 0], [0, 0, 3]], [[-5, -1], [5, -1], [0, 5]]
    drawn = plots.decision_regions(W, X, [0, 1, 2]).collections
    shaded = [each.get_paths()[0] for each in drawn if getattr(each, "filled", False)]
    assert_allclose([region.contains_points(X) for region in shaded], np.eye(3))


def test_the_diagram_draws_the_models_own_numbers():
    x, W = np.array([1.0, 0, 2, 0]), np.array([[1, 0, 0, 0, 0], [0, 1, 5, 1, 5]])
    image, scores, probabilities, gradient, errors, loss = plots.model_diagram(x, W, y=0).axes
    p = 1 / (1 + np.exp(2))
    for ax, heights in [(scores, [1, 3]), (probabilities, [p, 1 - p]), (errors, [p - 1, 1 - p])]:
        assert_allclose([bar.get_height() for bar in ax.patches], heights)
    assert_allclose(image.images[0].get_array().ravel(), x)
    assert_allclose(gradient.images[0].get_array().ravel(), (p - 1) * x)
    assert f"{-np.log(p):.2f}" in loss.texts[0].get_text()


def test_sigmoid_over_data_takes_any_two_labels():
    ax = plots.sigmoid_over_data([0, 1], [3, -2], [1, -1], "x", "p")
    assert_allclose([c.get_offsets()[0] for c in ax.collections], [[-2, 0], [3, 1]], atol=0.05)


@pytest.mark.parametrize(
    "shape", [(784,), (28, 28), (1, 784), (1, 1, 28, 28), (1, 28, 28, 1), (28, 28, 1)]
)
def test_an_image_is_shown_whole_in_any_shape(shape):
    image = np.arange(784.0).reshape(28, 28)
    for draw in (plots.digits, plots.weight_images):
        assert_allclose(draw(image.reshape(shape)).axes[0].images[0].get_array(), image)


@pytest.mark.parametrize(
    "shape", [(28, 28, 3), (2, 28, 28, 3), (64, 64), (48, 64), (10, 560), (0,)]
)
def test_a_shape_with_two_meanings_is_refused(shape):
    with pytest.raises(ValueError, match=r"\(n, height, width\)"):
        plots.digits(np.ones(shape))


@pytest.mark.parametrize(
    ("shape", "shown"),
    [((1, 64, 64), [(64, 64)]), ((28, 20), [(28, 20)]), ((3, 64), [(8, 8)] * 3)],
)
def test_other_sizes_of_image(shape, shown):
    assert [ax.images[0].get_size() for ax in plots.digits(np.ones(shape)).axes] == shown


def test_a_dataframe_names_the_axes_of_decision_regions():
    X = pd.DataFrame({"length": [0, 5.0], "width": [1, 0]})
    ax = plots.decision_regions([[0, -1, 0], [0, 1, 0]], X, [0, 1])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("length", "width")


def test_weight_images_leave_out_the_intercepts():
    figure = plots.weight_images(np.arange(2 * 785).reshape(2, 785))
    assert_allclose(figure.axes[1].images[0].get_array().ravel(), np.arange(786, 2 * 785))


def test_one_curve_or_model_needs_no_dict():
    assert_allclose(plots.loss_curves([3, 2, 1]).lines[0].get_ydata(), [3, 2, 1])
    assert_allclose(plots.lines([1, 2], [3, 4], "x", "y").lines[0].get_ydata(), [3, 4])
    ax = plots.reliability_diagram([[0.75, 0.25]] * 10, [0, 1] * 5)
    assert_allclose(ax.lines[1].get_xydata().astype(float), [[0.75, 0.5]])


@pytest.mark.parametrize("y", [np.array([9, 0]), np.array(["Ankle boot", "T-shirt/top"])])
def test_long_class_names_are_matched_and_slanted(y):
    bars = plots.predictions(np.eye(4)[:2], np.eye(10)[[7, 0]], y, FASHION).axes[0]
    assert bars.get_title().split() == ["Ankle", "boot,", "read", "as", "Sneaker"]
    assert bars.patches[9].get_hatch()
    for ax in (bars, plots.confusion_matrix(y, y[::-1], class_names=FASHION)):
        ticks = ax.get_xticklabels()
        assert [(t.get_text(), t.get_rotation()) for t in ticks] == [(n, 60) for n in FASHION]


def test_feature_weights_name_the_largest_and_keep_names_as_text():
    figure = plots.feature_weights([[0.1, -3, 2], [1, 0, 0]], ["a", r"$\b$", "c"], ["x", "y"], 2)
    figure.canvas.draw()
    first = figure.axes[0]
    assert [bar.get_width() for bar in first.patches] == [-3, 2]
    assert [tick.get_text() for tick in first.get_yticklabels()] == [r"\$\b\$", "c"]
    assert [ax.get_title() for ax in figure.axes] == ["x", "y"]


def test_no_plot_loads_scikit_learn():
    code = "from lecture_code import plots; import sys; plots.confusion_matrix([0], [1]); "
    subprocess.run([sys.executable, "-c", code + "assert 'sklearn' not in sys.modules"], check=True)


def test_found_digits_puts_each_answer_at_its_box_and_marks_the_unread():
    page = Image.new("RGB", (300, 200), "white")
    found = FoundDigits(
        page, np.zeros((2, 784)), [(10, 20, 40, 80), (60, 25, 90, 85)], [(5, 150, 99, 160)]
    )
    (ax,) = plots.found_digits(found, np.array([7, 4])).axes
    boxes = [tuple(patch.get_bbox().extents) for patch in ax.patches]
    assert boxes == [*found.boxes, *found.unread]
    assert [(text.get_text(), text.get_position()) for text in ax.texts] == [
        ("7", (10, 20)),
        ("4", (60, 25)),
        ("?", (5, 150)),
    ]
