"""The pass, the certificate and the curvature, each alone."""

import numpy as np
import pytest
from lecture_code.model.solver.newton import Newton
from numpy.testing import assert_allclose, assert_array_equal
from reference import awkward_problem, objective, optimum
from scipy import sparse

from lecture_code import SoftmaxRegression, loss_and_gradient, numerical_gradient
from lecture_code.model.solver.certificate import proved_gap
from lecture_code.model.solver.objective import Objective
from lecture_code.model.solver.rows import Rows
from lecture_code.threads import serial_map

FORMS = [np.asarray, sparse.csr_array]


def fast(X, y, l2):
    return Objective(Rows(X, y.max() + 1, serial_map), y, np.full(len(y), 1 / len(y)), l2)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("n", "K"), [(50, 4), (50, 2), (30_011, 4), (30_011, 2)])
def test_the_fast_pass_is_the_books_loss_and_gradient(form, n, K):
    X, y = awkward_problem(0, "plain", n, 20, K)
    W = np.random.default_rng(1).normal(size=(K, 21))
    point = fast(form(X), y, 0.2).at(W.T.copy())
    loss, gradient = loss_and_gradient(W, X, y, 0.2)
    assert point.loss == pytest.approx(loss)
    assert_allclose(point.gradient.T, gradient, atol=1e-12)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("K", [2, 4])
def test_newtons_step_cancels_the_gradient_to_first_order(form, K):
    X, y = awkward_problem(0, "plain", 80, 3, K)
    W = np.random.default_rng(1).normal(size=(4, K))
    problem = fast(form(X), y, 0.2)
    point = problem.at(W - W.mean(axis=1, keepdims=True))
    step = Newton(problem, point, np.arange(3)).step()
    change = numerical_gradient(lambda V: np.vdot(problem.at(V).gradient, step), point.W)
    assert_allclose(change, -point.gradient, atol=1e-7)


@pytest.mark.parametrize("l2", [0, 1e-3, 10])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_bound_holds_at_any_weights_and_for_any_free_columns(l2, dtype):
    X, y = awkward_problem(0, "plain", 300, 4, 3, dtype=dtype)
    best, near = optimum(X, y, l2), SoftmaxRegression(l2, tol=1e-10).fit(X, y).weights_.T
    problem, rng, ratios = fast(X, y, l2), np.random.default_rng(0), []
    for distance in np.geomspace(1e-7, 3, 60):
        noise = distance * rng.normal(size=near.shape)
        point = problem.at(near + noise - noise.mean(axis=1, keepdims=True))
        Q = Newton(problem, point, np.arange(rng.integers(5))).probabilities()
        before = Q.copy()
        bound = proved_gap(problem, point, Q, np.zeros(4))
        ratios.append((objective(point.W.T.astype(float), X, y, l2) / best - 1) / bound)
        assert_array_equal(Q, before)
    assert max(ratios) <= 1
    assert max(ratios) > 0.4 or (l2 == 0 and dtype == np.float32)


def test_a_q_that_breaks_the_conditions_proves_nothing():
    X, y = awkward_problem(0, "plain", 300, 4, 3)
    problem = fast(X, y, 10)
    point = problem.at(np.zeros((5, 3)))
    good = Newton(problem, point, np.arange(0)).probabilities()
    negative = good + 0.0
    negative[:2, :2] += [[1, -1], [-1, 1]]
    assert proved_gap(problem, point, good, np.zeros(4)) < 1
    for Q in (point.P, negative, 2 * good):
        assert proved_gap(problem, point, Q, np.zeros(4)) == np.inf


def test_float32_cannot_prove_what_its_rounding_could_hide():
    X, y = awkward_problem(0, "plain", 300, 4, 3, dtype=np.float32)
    W, gaps = SoftmaxRegression(1e-12, tol=1e-10).fit(X, y).weights_.T.astype(np.float32), []
    for problem in (fast(X, y, 1e-12), fast(X.astype(float), y, 1e-12)):
        point = problem.at(W)
        Q = Newton(problem, point, np.arange(4)).probabilities()
        gaps.append(proved_gap(problem, point, Q, np.zeros(4)))
    assert gaps[0] > 0.1 > 1e-10 > gaps[1]
