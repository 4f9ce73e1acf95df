"""Every function that matches labels to columns does it in the same way."""

import numpy as np
import pytest
from scipy.special import softmax

from lecture_code import calibration_error, fit_temperature, plots

rng = np.random.default_rng(0)
X = rng.normal(size=(200, 2))
W = np.array([[0, 3, 0], [0, -2, 2], [0, -2, -2]])
SCORES = X @ W[:, 1:].T
P = softmax(SCORES, axis=1)
COLUMNS = (SCORES + rng.gumbel(size=SCORES.shape)).argmax(axis=1)
TREES, LEVELS = ["ash", "elm", "oak"], ["low", "mid", "high"]


def hatched(rows, y, **names):
    figure = plots.predictions(np.ones((6, 2, 2)), P[rows][:6], y[:6], **names)
    return [[bool(bar.get_hatch()) for bar in ax.patches] for ax in figure.axes[::2]]


def scattered(rows, y, **names):
    ax = plots.decision_regions(W, X[rows], y, **names)
    return [points.get_offsets().tolist() for points in ax.get_legend_handles_labels()[0]]


def diagram(rows, y, **names):
    return plots.reliability_diagram(P[rows], y, **names).lines[1].get_xydata().tolist()


@pytest.fixture(
    params=[
        lambda rows, y, **names: calibration_error(P[rows], y, **names),
        lambda rows, y, **names: fit_temperature(SCORES[rows], y, **names),
        diagram,
        scattered,
        hatched,
    ],
    ids=["calibration_error", "fit_temperature", "diagram", "regions", "predictions"],
)
def result(request):
    """Call a function on the rows of the ``present`` classes, labelled by ``labels``."""

    def result(labels, present=(0, 1, 2), **names):
        rows = np.isin(COLUMNS, present)
        return request.param(rows, np.take(labels, COLUMNS[rows]), **names)

    return result


@pytest.mark.parametrize("labels", [TREES, [1, 2, 3], [-1, 0.5, 7]])
def test_with_every_class_present_any_labels_will_do(result, labels):
    assert result(labels) == result(range(3))


@pytest.mark.parametrize("present", [(0, 1), (1, 2)])
def test_with_a_class_missing_names_or_column_numbers_will_do(result, present):
    expected = result(range(3), present, class_names=range(3))
    assert result(range(3), present) == expected
    assert result(range(3), present, class_names=TREES) == expected
    for labels in (TREES, LEVELS, [1, 2, 3]):
        assert result(labels, present, class_names=labels) == expected


@pytest.mark.parametrize(
    ("labels", "present", "names"),
    [
        ([1, 2, 3], (0, 1), None),
        ([1, 2, 3], (0, 1), LEVELS),
        ([1, 2, 3], (1, 2), None),
        (TREES, (0, 1), None),
        (sorted(LEVELS), (0, 1), LEVELS),
    ],
)
def test_labels_that_could_be_other_columns_are_refused(result, labels, present, names):
    with pytest.raises(ValueError, match="class_names=model"):
        result(labels, present, class_names=names)


def test_digits_counted_from_1_are_not_shown_as_errors(mnist, pixel_model):
    images, y = mnist.X_test[:4], mnist.y_test[:4] + 1
    with pytest.raises(ValueError, match="cannot tell"):
        plots.predictions(images, pixel_model.predict_proba(images), y)
    figure = plots.predictions(images, pixel_model.predict_proba(images), y, range(1, 11))
    assert [ax.get_title() for ax in figure.axes[1::2]] == [f"{k}, read as {k}" for k in y]


def test_a_confusion_matrix_never_counts_under_the_wrong_names():
    with pytest.raises(ValueError, match="cannot tell"):
        plots.confusion_matrix([1, 1, 2], [1, 1, 2], class_names=LEVELS)
    for y in ([0, 0, 0, 1, 1, 2], [1, 1, 1, 2, 2, 3], np.repeat(LEVELS, [3, 2, 1])):
        ax = plots.confusion_matrix(y, y, class_names=LEVELS)
        assert [tick.get_text() for tick in ax.get_yticklabels()] == LEVELS
        assert [text.get_text() for text in ax.texts[::4]] == ["3", "2", "1"]
