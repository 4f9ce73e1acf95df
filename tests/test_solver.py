import itertools
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import AWKWARD_COLUMNS, awkward_problem, objective, optimum
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_info, threadpool_limits

from lecture_code import SoftmaxRegression, loss_and_gradient
from lecture_code._solver.coordinates import Standardised, column_range
from lecture_code._solver.objective import Objective

SHAPES = [(30, 3), (200, 10), (40, 150), (600, 40), (11_000, 12)]


def gap(model, X, y):
    return objective(model.weights_, X, y, model.l2) / optimum(X, y, model.l2) - 1


@pytest.mark.parametrize(
    ("seed", "case"),
    list(enumerate(itertools.product(AWKWARD_COLUMNS, SHAPES, [np.float32, np.float64]))),
    ids=str,
)
def test_defaults_reach_the_optimum_without_a_warning(seed, case):
    (kind, (n, d), dtype), rng = case, np.random.default_rng(seed)
    K, signal, rare = rng.choice([2, 3, 7]), rng.choice([0.5, 3, 100]), rng.random() < 0.3
    X, y = awkward_problem(seed, kind, n, d, K, signal=signal, rare=rare, dtype=dtype)
    X.flags.writeable = y.flags.writeable = False
    assert abs(gap(SoftmaxRegression(rng.choice([1e-6, 1e-4, 1e-2])).fit(X, y), X, y)) < 1e-4


@pytest.mark.parametrize("kind", AWKWARD_COLUMNS)
@pytest.mark.parametrize("K", [2, 5])
def test_no_penalty_on_classes_that_overlap(kind, K):
    X, y = awkward_problem(K, kind, 2000, 20, K, signal=1)
    assert abs(gap(SoftmaxRegression(0).fit(X, y), X, y)) < 1e-4


def test_a_tiny_penalty_on_rare_columns_does_not_stop_on_a_flat_tail():
    X, y = awkward_problem(10603, "sparse", 3000, 80, 10, signal=3, rare=True)
    assert abs(gap(SoftmaxRegression(1e-8).fit(X, y), X, y)) < 1e-4


@pytest.mark.parametrize("d", [2, 100])
def test_no_penalty_on_separable_classes_warns(d):
    X = np.random.default_rng(0).normal(size=(30, d))
    with pytest.warns(ConvergenceWarning, match="separable"):
        model = SoftmaxRegression(0).fit(X, X[:, 0] > 0)
    assert model.score(X, X[:, 0] > 0) == 1


@pytest.mark.parametrize("shape", [(6, 2), (3, 40)])
def test_with_only_constant_columns_the_model_learns_the_class_shares(shape):
    y = np.arange(shape[0]) % 3 == 0
    model = SoftmaxRegression().fit(np.full(shape, 0.1), y)
    assert_allclose(model.predict_proba(np.full((1, shape[1]), 0.1)), [[2 / 3, 1 / 3]])


@pytest.mark.parametrize("n", [50, 1000])
def test_the_fast_pass_is_the_books_loss_and_gradient(n):
    X, y = awkward_problem(0, "plain", n, 6, 4)
    data = Standardised(3 * X + 5, *column_range(3 * X + 5, map), 0.2, map)
    V, direction = np.random.default_rng(1).normal(size=(2, 4, 7))
    point = Objective.of(data, y, np.full(n, 1 / n), np.float64, map).at(V)
    loss, gradient = loss_and_gradient(data.restore(V), 3 * X + 5, y, 0.2)
    assert point.loss == pytest.approx(loss)
    slope = np.vdot(gradient, data.restore(direction))
    assert np.vdot(point.gradient, direction) == pytest.approx(slope)


def test_the_model_does_not_depend_on_the_threads_and_blas_is_restored(mnist):
    X, y, before = mnist.X_train[:12_000], mnist.y_train[:12_000], threadpool_info()
    first = SoftmaxRegression().fit(X, y)
    assert threadpool_info()[: len(before)] == before
    with threadpool_limits(1):
        assert_array_equal(SoftmaxRegression().fit(X, y).weights_, first.weights_)


@pytest.mark.parametrize(("n", "d", "K"), [(500, 5000, 5), (6000, 600, 100)])
def test_wide_data_and_many_classes_need_little_memory(n, d, K):
    X, y = awkward_problem(0, "plain", n, d, K)
    tracemalloc.start()
    model = SoftmaxRegression().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * X.nbytes
    assert np.abs(loss_and_gradient(model.weights_, X, y, 1e-4)[1]).max() < 1e-4
