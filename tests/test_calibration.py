import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn.calibration import calibration_curve

from lecture_code import calibration_error, fit_temperature
from lecture_code.calibration import reliability

rng = np.random.default_rng(0)
SCORES = 2 * rng.normal(size=(20_000, 4))
LABELS = (SCORES + rng.gumbel(size=SCORES.shape)).argmax(axis=1)  # draws from softmax(SCORES)


@pytest.mark.parametrize("T", [0.4, 1, 3])
def test_a_known_temperature_is_found(T):
    assert fit_temperature(T * SCORES, LABELS) == pytest.approx(T, rel=0.03)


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
