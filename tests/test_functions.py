import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from lecture_code import aug, log_softmax, sigmoid, softmax

INF = np.inf


@pytest.mark.parametrize(
    ("z", "expected"),
    [
        ([1000.0, 1001.0, 1002.0], [0.090031, 0.244728, 0.665241]),
        ([[0.0, 0.0], [-2000.0, -2000.0]], [[0.5, 0.5], [0.5, 0.5]]),
        ([2.0, -INF, 2.0], [0.5, 0, 0.5]),
        (np.uint8([3, 4]), [0.268941, 0.731059]),
        ([-1e308, 1e308], [0, 1]),
        (np.empty((0, 3)), np.empty((0, 3))),
    ],
)
def test_softmax_of_hard_inputs(z, expected):
    assert_allclose(softmax(z), expected, atol=1e-6)
    assert_allclose(np.exp(log_softmax(z)), expected, atol=1e-6)


@pytest.mark.parametrize("function", [softmax, log_softmax])
@pytest.mark.parametrize(
    ("z", "cause"),
    [
        ([[0, 1], [-INF, -INF]], "masked"),
        ([0, INF], r"\+inf"),
        ([0, np.nan], "NaN"),
        ([], "no classes"),
        (3.0, "single number"),
        (["a"], "real numbers"),
        ([1j], "real numbers"),
    ],
)
def test_scores_with_no_answer_name_the_cause(function, z, cause):
    with pytest.raises(ValueError, match=cause):
        function(z)


def test_sigmoid_at_the_extremes():
    assert_array_equal(sigmoid([-INF, -1000.0, 0.0, 1000.0, INF]), [0, 0, 0.5, 1, 1])
    with pytest.raises(ValueError, match="NaN"):
        sigmoid(np.nan)


@pytest.mark.parametrize("seed", range(10))
def test_agreement_with_exact_arithmetic(seed):
    rng = np.random.default_rng(seed)
    z = rng.normal(size=5) * 10.0 ** rng.integers(-2, 3)
    with mpmath.workdps(400):
        exponentials = [mpmath.exp(score) for score in z]
        p = [e / sum(exponentials) for e in exponentials]
        assert_allclose(softmax(z), np.array(p, float), rtol=1e-12)
        assert_allclose(log_softmax(z), [float(mpmath.log(v)) for v in p], atol=1e-12)
        assert_allclose(sigmoid(z), [float(e / (e + 1)) for e in exponentials], rtol=1e-13)


@pytest.mark.parametrize("axis", [0, 1, 2, -1])
def test_every_axis_agrees_with_scipy(axis):
    z = np.random.default_rng(0).normal(size=(3, 4, 5))
    assert_allclose(softmax(z, axis), special.softmax(z, axis))
    assert_allclose(log_softmax(z, axis), special.log_softmax(z, axis))


@pytest.mark.parametrize("function", [sigmoid, softmax, log_softmax, aug])
@pytest.mark.parametrize(("given", "returned"), [("f4", "f4"), ("f8", "f8"), ("u1", "f8")])
def test_types_are_kept_and_inputs_are_not_written_to(function, given, returned):
    z = np.array([[1, 2], [4, 3]], given)
    z.flags.writeable = False
    assert function(z).dtype == returned


def test_aug_puts_the_one_in_front():
    assert_array_equal(aug([[5, 6], [7, 8]]), [[1, 5, 6], [1, 7, 8]])
    with pytest.raises(ValueError, match="vector or a matrix"):
        aug(np.zeros((2, 28, 28)))
