import numpy as np
import pytest
from numpy.testing import assert_allclose
from reference import awkward_problem, objective
from scipy import optimize, special
from sklearn.metrics import log_loss

from lecture_code import cross_entropy, loss_and_gradient, numerical_gradient


def test_cross_entropy_agrees_with_scikit_learn_and_is_not_clipped():
    scores, y = np.random.default_rng(0).normal(size=(9, 3)), np.arange(9) % 3
    assert cross_entropy(scores, y) == pytest.approx(log_loss(y, special.softmax(scores, 1)))
    assert cross_entropy([[0.0, 50.0], [0.0, 50.0]], [1, 0]) == pytest.approx(25)


@pytest.mark.parametrize("y", [[2], [-1], [0.5], ["0"], [np.nan], [0, 1], [[0]]])
def test_labels_that_are_not_columns_are_refused(y):
    with pytest.raises(ValueError, match="labels"):
        cross_entropy([[0.0, 1.0]], y)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("l2", [0, 0.3])
def test_the_gradient_matches_finite_differences(seed, l2):
    X, y = awkward_problem(seed, "plain", 12, 4, 3)
    W = np.random.default_rng(seed).normal(size=(3, 5))
    loss, gradient = loss_and_gradient(W, X, y, l2)
    estimate = optimize.approx_fprime(W.ravel(), lambda w: objective(w.reshape(3, 5), X, y, l2))
    assert loss == pytest.approx(objective(W, X, y, l2))
    assert_allclose(gradient.ravel(), estimate, atol=1e-6)
    assert_allclose(numerical_gradient(lambda V: objective(V, X, y, l2), W), gradient, atol=1e-8)


def test_float32_stays_float32():
    assert (
        loss_and_gradient(np.ones((2, 2), "f4"), np.ones((1, 1), "f4"), [0], 0.1)[1].dtype == "f4"
    )


def test_an_augmented_matrix_or_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="without the column of ones"):
        loss_and_gradient(np.ones((2, 3)), np.ones((1, 3)), [0])
    with pytest.raises(ValueError, match="l2"):
        loss_and_gradient(np.ones((2, 3)), np.ones((1, 2)), [0], l2=-1)
