"""The pass, the certificate and the curvature, each alone."""

from fractions import Fraction

import numpy as np
import pytest
from exact import exact_optimum
from numpy.testing import assert_allclose
from reference import awkward_problem, objective, optimum
from scipy import sparse
from scipy.optimize import brentq
from scipy.special import expit

from lecture_code import SoftmaxRegression, aug, loss_and_gradient, numerical_gradient
from lecture_code.model.solver.basis import Basis, change_basis
from lecture_code.model.solver.certificate import duality_gap, gradient_gap
from lecture_code.model.solver.dual import dual_point
from lecture_code.model.solver.hessian import Hessian
from lecture_code.model.solver.objective import Objective
from lecture_code.model.solver.products import aug_times
from lecture_code.model.solver.rounding import score_error
from lecture_code.model.solver.rows import Rows
from lecture_code.threads import serial_map

FORMS = [np.asarray, sparse.csr_array]


def fast(X, y, l2, newton_columns=0):
    rows = Rows(X, y.max() + 1, serial_map)
    rows, basis = change_basis(rows, np.arange(newton_columns), np.zeros(rows.d), l2)
    return Objective(rows, y, np.full(len(y), 1 / len(y)), l2, basis)


def bound(problem, point, spoil=lambda Q: Q):
    """Return the duality gap, relative to the loss less that gap."""
    Q, V = dual_point(problem.restricted(), point.P, point.W[problem.basis.entries])
    gap = duality_gap(problem, point, spoil(Q), V)
    return gap / (point.loss - gap) if gap < point.loss else np.inf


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
    problem = fast(form(X), y, 0.2, 3)
    point = problem.at(W - W.mean(axis=1, keepdims=True))
    step = Hessian(problem, point.P).newton_step(point.gradient)
    change = numerical_gradient(lambda V: np.vdot(problem.at(V).gradient, step), point.W)
    assert_allclose(change, -point.gradient, atol=1e-7)


@pytest.mark.parametrize("l2", [0, 1e-3, 10])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_bound_holds_at_any_weights_and_for_any_newton_columns(l2, dtype):
    X, y = awkward_problem(0, "plain", 300, 4, 3, dtype=dtype)
    best, near = optimum(X, y, l2), SoftmaxRegression(l2, tol=1e-10).fit(X, y).weights_.T
    rng, ratios = np.random.default_rng(0), []
    for distance in np.geomspace(1e-7, 3, 60):
        noise = distance * rng.normal(size=near.shape)
        problem = fast(X, y, l2, rng.integers(5) if dtype == np.float64 else 0)
        point = problem.at(near + noise - noise.mean(axis=1, keepdims=True))
        true_gap = objective(point.W.T.astype(float), X, y, l2) / best - 1
        ratios.append(true_gap / bound(problem, point))
    assert max(ratios) <= 1
    assert max(ratios) > 0.4 or (l2 < 1 and dtype == np.float32)  # which has no Newton columns


@pytest.mark.parametrize("seed", range(20))
def test_the_bound_holds_for_a_q_that_breaks_its_conditions(seed):
    X, y = awkward_problem(0, "plain", 300, 4, 3)
    rng = np.random.default_rng(seed)
    W = SoftmaxRegression(10, tol=1e-10).fit(X, y).weights_
    W[:, 0] += 0.1 * rng.normal(size=3)  # only the intercepts are wrong
    problem = fast(X, y, 10)
    point = problem.at(W.T.copy())
    true_gap = point.loss / optimum(X, y, 10) - 1
    assert true_gap <= bound(problem, point) < 3 * true_gap
    assert true_gap <= bound(problem, point, lambda Q: point.P)

    def negative(Q):
        Q[:2, :2] += [[1, -1], [-1, 1]]
        return Q

    assert bound(problem, point, negative) == bound(problem, point, lambda Q: 2 * Q) == np.inf


def test_float32_cannot_prove_what_its_rounding_of_the_gradient_could_hide():
    X, y = awkward_problem(0, "plain", 300, 4, 3, dtype=np.float32)
    W = SoftmaxRegression(1e-12, tol=1e-10).fit(X, y).weights_.T.astype(np.float32)
    single, double = fast(X, y, 1e-12), fast(X.astype(float), y, 1e-12, 4)
    assert bound(single, single.at(W)) > 0.1 > 1e-10 > bound(double, double.at(W))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("dtype", "size"), [(np.float32, 1e8), (np.float64, 1e17)])
def test_a_row_that_is_right_only_by_the_rounding_of_its_score_spoils_the_proof(form, dtype, size):
    """The other rows are separable, so the gradient and its allowance are both tiny."""
    l2, rng = 1e-7, np.random.default_rng(0)
    y = np.arange(2000) % 2
    X = ((2 * y[:, None] - 1) * [1, 0.6, -0.7] + 0.01 * rng.normal(size=(2000, 3))).astype(dtype)
    W = SoftmaxRegression(l2, tol=1e-12).fit(X, y).weights_.astype(dtype)
    exact_W = [Fraction(float(w)) for w in W[1] - W[0].astype(float)]
    for pair in (size * rng.uniform(1, 2, (1000, 2))).astype(dtype):
        X[1] = *pair, -pair.astype(float) @ W[1, 1:3] / W[1, 3]
        lead = np.dot(exact_W, [1, *(Fraction(float(x)) for x in X[1])])
        if lead < -1 and (point := (problem := fast(form(X), y, l2)).at(W.T)).P[0, 1] < 1e-9:
            break
    else:
        pytest.fail("No such row was found")
    # The row's true loss alone is many times the objective that was computed.
    assert bound(problem, point) > float(-lead) / len(y) / point.loss > 1


@pytest.mark.parametrize("form", FORMS)
def test_a_change_of_basis_keeps_the_objective_and_removes_the_cancellation(form):
    X, y = awkward_problem(0, "plain", 100, 4, 3)
    X[:, 0] *= 1e7
    X[:, 1] += 1000 * X[:, 0]
    X[:, 3] = X[:, 2] = 1e9 * X[:, 2]
    problem = fast(form(X), y, 0.2, 4)
    changed = sparse.csr_array(problem.rows.X).toarray()
    assert np.count_nonzero(changed.any(axis=0)) == 3
    assert np.linalg.cond(np.corrcoef(changed[:, changed.any(axis=0)].T)) < 10
    U = (
        np.random.default_rng(0).normal(size=(5, 3))
        / np.append(1, np.abs(changed).max(0) + 1)[:, None]
    )
    assert problem.at(U).loss == pytest.approx(objective((problem.basis.T @ U).T, X, y, 0.2), 1e-5)


def test_the_float32_allowance_covers_the_real_errors_in_the_scores():
    X, y = awkward_problem(0, "plain", 300, 6, 3)
    X[:, 0] += 1e4 * X[:, 1]
    X[:, 1] *= 1e4
    X = X.astype(np.float32)
    problem = fast(X, y, 1e-4)
    point = problem.at(SoftmaxRegression().fit(X, y).weights_.T)
    errors = aug_times(X, point.W) - (aug(X.astype(float)) @ point.W.astype(float)).T
    errors -= errors[y, np.arange(300)]
    assert score_error(problem, point) > np.sqrt(np.sum(point.P * errors**2) / 300) > 1e-5


def cannot_prove(X, y, l2, W, newton_columns):
    """With Q = P, and on the columns as they are, these weights look optimal. They are not."""
    m = newton_columns + 1
    basis = Basis(np.arange(m), np.eye(m), np.zeros(W.shape[1]))
    problem = Objective(Rows(X, 2, serial_map), y, np.full(len(y), 1 / len(y)), l2, basis)
    point = problem.at(W.T.copy())
    true_gap = point.loss - exact_optimum(X, y, l2)
    gap = duality_gap(problem, point, point.P, point.W[:m])
    return min(gap, gradient_gap(problem, point)) >= true_gap > 0.01 * point.loss


def test_a_huge_row_cannot_hide_the_gradient_of_the_rest_behind_its_curvature():
    X, y = awkward_problem(0, "plain", 300, 1, 2)
    sign = np.sign(np.corrcoef(X[:, 0], y)[0, 1])
    X[0, 0], y[0] = sign * 1e12, 1
    W = np.outer([-0.5, 0.5], [np.log(y[1:].sum() / (1 - y[1:]).sum()), sign * 15e-12])
    assert cannot_prove(X, y, 1e-4, W, 1)


@pytest.mark.parametrize("size", [1e11, 1e13])
def test_a_singular_hessian_cannot_hide_the_difference_of_two_columns(size):
    rng = np.random.default_rng(0)
    common, y = rng.normal(size=(300, 1)), rng.integers(2, size=300)
    W = SoftmaxRegression(0, tol=1e-12).fit(size * common, y).weights_
    X = size * common + np.outer(y - 0.5, [0, 1])
    assert cannot_prove(X, y, 1e-4, np.column_stack([W, [0, 0]]), 2)


def test_a_small_error_in_the_intercepts_cannot_hide_a_large_one_in_the_slopes():
    X, y = awkward_problem(0, "plain", 300, 1, 2)
    X += 100
    slope = brentq(
        lambda w: (expit(w * X[:, 0]) - y) @ X[:, 0] / 300 + 1e-4 * w / 2, -1, 1, xtol=1e-15
    )
    assert cannot_prove(X, y, 1e-4, np.outer([-0.5, 0.5], [0, slope]), 0)
