import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss

from lecture_code import calibration_error, fit_temperature
from lecture_code.calibration import reliability

rng = np.random.default_rng(0)
SCORES = 2 * rng.normal(size=(20_000, 4))
LABELS = (SCORES + rng.gumbel(size=SCORES.shape)).argmax(axis=1)  # draws from softmax(SCORES)


@pytest.mark.parametrize("T", [0.4, 1, 3])
def test_a_known_temperature_is_found(T):
    assert fit_temperature(T * SCORES, LABELS) == pytest.approx(T, rel=0.03)


@pytest.mark.parametrize("factor", [255, 1e-3, 1e-200, 1e200])
def test_the_temperature_is_the_optimum_at_any_scale(factor):
    scores = SCORES[:500].copy()
    scores[np.flatnonzero(LABELS)[:9], 0] = -np.inf
    best = minimize_scalar(lambda T: log_loss(LABELS[:500], softmax(scores / T, axis=1)), (0.5, 2))
    assert fit_temperature(factor * scores, LABELS[:500]) == pytest.approx(factor * best.x, 1e-5)


@pytest.mark.parametrize(
    ("scores", "y", "cause"),
    [
        (SCORES, SCORES.argmax(axis=1), "classified rightly"),
        (-SCORES, LABELS, "uniform guess"),
        (0 * SCORES, LABELS, "uniform guess"),
        ([[0, -np.inf], [0, 1]], [1, 0], "uniform guess"),
    ],
)
def test_scores_with_no_best_temperature_are_refused(scores, y, cause):
    with pytest.raises(ValueError, match=cause):
        fit_temperature(scores, y)


def test_a_confidence_of_1_is_in_the_top_bin():
    P = [[1, 0], [0.92, 0.08], [0.92, 0.08]]
    assert calibration_error(P, [1, 0, 0]) == pytest.approx((1 + 2 * 0.92 - 2) / 3)


def test_the_bins_are_scikit_learns():
    P = softmax(SCORES, axis=1)
    expected = calibration_curve(
        P.argmax(axis=1) == LABELS, P.max(axis=1), n_bins=10, strategy="uniform"
    )
    bins = reliability(P, LABELS)
    assert_allclose([bins.accuracy, bins.confidence], expected)


def test_the_error_weights_bins_by_size_and_refuses_scores():
    P, y = [[0.9, 0.1]] * 60 + [[0.6, 0.4]] * 40, [0] * 48 + [1] * 12 + [0] * 26 + [1] * 14
    assert calibration_error(P, y) == pytest.approx(0.08)
    with pytest.raises(ValueError, match="not scores"):
        calibration_error(SCORES, LABELS)
