import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecture_code import plots


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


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
