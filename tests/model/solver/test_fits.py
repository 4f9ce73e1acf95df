"""Whole fits, against an independent Newton's method."""

import itertools
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from exact import exact_objective, exact_optimum, huge_value_problem
from numpy.testing import assert_allclose, assert_array_equal
from reference import AWKWARD_COLUMNS, awkward_problem, objective, optimum
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from lecture_code import SoftmaxRegression, loss_and_gradient

SHAPES = [(30, 3), (200, 10), (25, 45), (400, 25), (10_000, 7)]


def true_gap(model, X, y, weights=None):
    return objective(model.weights_, X, y, model.l2, weights) / optimum(X, y, model.l2, weights) - 1


@pytest.mark.parametrize(
    ("seed", "case"), list(enumerate(itertools.product(AWKWARD_COLUMNS, SHAPES))), ids=str
)
def test_the_proved_gap_is_never_below_the_true_one(seed, case):
    (kind, (n, d)), rng = case, np.random.default_rng(seed)
    K, signal = rng.choice([2, 3, 5 if n < 1000 else 3]), rng.choice([0.5, 3, 100])
    dtype, l2 = rng.choice(["float32", "float64"]), rng.choice([1e-6, 1e-4, 1e-2])
    X, y = awkward_problem(seed, kind, n, d, K, signal=signal, rare=rng.random() < 0.3, dtype=dtype)
    weights = rng.lognormal(size=n) if rng.random() < 0.3 else None
    X.flags.writeable = y.flags.writeable = False
    best = optimum(X, y, l2, weights)
    for data, max_iter in itertools.product([X, sparse.csr_array(X)], [2, 5, 9, 2000]):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ConvergenceWarning)
            model = SoftmaxRegression(l2, max_iter=max_iter).fit(data, y, weights)
        assert objective(model.weights_, X, y, l2, weights) / best - 1 <= model.gap_
        assert len(caught) == (model.gap_ > model.tol)
        assert model.gap_ <= model.tol or max_iter < 10


@pytest.mark.parametrize("seed", [*range(10), *range(11, 17)])  # 10 takes mpmath 12 s
def test_huge_values_in_several_columns_never_give_a_false_proof(seed):
    X, y = huge_value_problem(seed)
    best = exact_optimum(X, y, 1e-4)
    for max_iter in (3, 8, 2000):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ConvergenceWarning)
            model = SoftmaxRegression(max_iter=max_iter).fit(X, y)
        assert exact_objective(model.weights_, X, y, 1e-4) / best - 1 <= model.gap_
        assert ["in column" in str(w.message) for w in caught] == [True] * (model.gap_ > model.tol)
    assert model.gap_ <= model.tol or np.abs(X).max() > 1e12


@pytest.mark.parametrize("code", [1e20, 9.96921e36, -3.4028235e38])
def test_a_no_data_code_in_two_columns_gives_a_good_model_and_is_named(code):
    r = np.random.default_rng(0)
    X = r.normal(size=(1000, 2))
    y = 3 * (X[:, 0] - X[:, 1]) + r.logistic(size=1000) > 0
    X[:6] = code
    table = pd.DataFrame(X, columns=["rain", "wind"])
    with pytest.warns(ConvergenceWarning) as caught:
        model = SoftmaxRegression().fit(table, y)
    assert f"{code:g} in column 'rain', {code:g} in column 'wind'" in str(caught[0].message)
    assert model.score(table, y) >= 0.87
    assert exact_objective(model.weights_, X, 1 * y, 1e-4) < 0.2876


@pytest.mark.parametrize("weighting", ["by age", "by class"])
def test_a_class_whose_weight_underflows_in_float32(weighting):
    X, y = awkward_problem(0, "plain", 20_000, 20, 3)
    y = np.where(np.arange(20_000) < 19_950, y + 1, 0)
    if weighting == "by age":
        weights = 0.99 ** np.arange(20_000)
        model = SoftmaxRegression().fit(X, y, weights)
    else:
        weights = np.where(y, 1, 1e-50)
        model = SoftmaxRegression(class_weight={0: 1e-50}).fit(X, y)
    rest = (y > 0) & (weights > 1e-30)
    best = optimum(X[rest], y[rest] - 1, 1e-4, weights[rest])
    assert objective(model.weights_, X, y, 1e-4, weights) / best - 1 <= model.gap_ <= model.tol


@pytest.mark.parametrize("other", [lambda t, gap: t + gap, lambda t, gap: (t + 1000 * gap) // 1000])
def test_times_that_agree_to_ten_digits_with_the_label_in_their_difference(other):
    r = np.random.default_rng(0)
    start, gap = (1.7e12 + r.uniform(0, 3e10, 2000)).round(), r.integers(20, size=2000)
    X, y = np.column_stack([start, other(start, gap)]), 1 * (gap + 2 * r.logistic(size=2000) > 10)
    model = SoftmaxRegression().fit(X, y)
    assert model.gap_ <= model.tol
    assert objective(model.weights_, X, y, 1e-4) < 1.01 * optimum(gap[:, None], y, 1e-4)


@pytest.mark.parametrize("price", [1e3, 1e6, 1e7])
def test_groups_of_classes_that_one_large_column_sets_apart(price):
    r = np.random.default_rng(0)
    group, X = r.integers(2, size=600), r.normal(size=(600, 3))
    X[:, 0] = price * (3 * group + r.uniform(0, 2, 600))
    y = 2 * group + (X[:, 1] + r.logistic(size=600) > 0)
    model = SoftmaxRegression().fit(X, y)
    assert true_gap(model, X, y) <= model.gap_ <= model.tol


@pytest.mark.parametrize("scale", [1e-50, 1e-80, 1e-200])
def test_a_column_whose_curvature_underflows_gives_no_false_proof(scale):
    X, y = awkward_problem(0, "plain", 200, 1, 2)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = SoftmaxRegression(0, tol=1e-6).fit(scale * X, y)
    W = model.weights_ * [1, scale]
    assert objective(W, X, y, 0) / optimum(X, y, 0) - 1 <= model.gap_ + 1e-15


@pytest.mark.parametrize("kind", AWKWARD_COLUMNS)
@pytest.mark.parametrize("K", [2, 4])
def test_no_penalty_on_classes_that_overlap(kind, K):
    X, y = awkward_problem(K, kind, 1500, 8, K, signal=1)
    model = SoftmaxRegression(0).fit(X, y)
    assert true_gap(model, X, y) <= model.gap_ <= model.tol


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_one_huge_cell(form):
    r = np.random.default_rng(0)
    X = r.normal(size=(25000, 10))
    y = 3 * X[:, 0] + X[:, 1] + r.logistic(size=25000) > 0
    X[7, 0], y[7] = 9999999, 1
    model = SoftmaxRegression().fit(form(X), y)
    assert objective(model.weights_, X, 1 * y, 1e-4) == pytest.approx(0.343429, rel=1e-4)
    assert model.score(X, y) == pytest.approx(0.844, abs=1e-3)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_timestamps_in_wide_data(form):
    r = np.random.default_rng(0)
    X = r.normal(size=(100, 300))
    y = X[:, 0] > 0
    X[:, -1] = (1.7e9 + r.uniform(0, 3e7, 100)) * 1e9
    model = SoftmaxRegression().fit(form(X), y)
    assert objective(model.weights_, X, 1 * y, 1e-4) == pytest.approx(0.000793, abs=1e-6)


def test_columns_that_agree_to_eight_digits():
    X, y = awkward_problem(0, "plain", 2000, 4, 3)
    X[:, 3] *= 1e8
    X[:, 0] += X[:, 3]
    model = SoftmaxRegression().fit(X, y)
    assert true_gap(model, X, y) <= model.gap_ and model.n_iter_ < 12


def test_an_intercept_too_large_to_store_is_a_warning_and_not_a_false_proof():
    X, y = awkward_problem(0, "plain", 500, 3, 3)
    X[:, 0] += 4e15
    with pytest.warns(ConvergenceWarning, match="rounding"):
        model = SoftmaxRegression().fit(X, y)
    assert true_gap(model, X, y) <= model.gap_


@pytest.mark.parametrize("d", [2, 100])
def test_no_penalty_on_separable_classes_warns(d):
    X = np.random.default_rng(0).normal(size=(30, d))
    with pytest.warns(ConvergenceWarning, match="separable"):
        model = SoftmaxRegression(0).fit(X, X[:, 0] > 0)
    assert (model.score(X, X[:, 0] > 0), model.gap_) == (1, np.inf)


@pytest.mark.parametrize("shape", [(6, 2), (3, 40)])
@pytest.mark.parametrize(("value", "form"), [(0.1, np.asarray), (0, sparse.csr_array)])
def test_with_only_constant_columns_the_model_learns_the_class_shares(shape, value, form):
    X, y = form(np.full(shape, value)), np.arange(shape[0]) % 3 == 0
    assert_allclose(SoftmaxRegression().fit(X, y).predict_proba(X[:1]), [[2 / 3, 1 / 3]])


def test_duplicate_and_unsorted_sparse_entries_are_summed_and_left_as_they_were():
    rng = np.random.default_rng(0)
    columns = np.column_stack([rng.integers(1, 30, (40_000, 6)), np.zeros((40_000, 2), int)])
    parts = rng.uniform(1, 1.5, columns.size), columns.ravel(), 8 * np.arange(40_001)
    X = sparse.csr_array(tuple(part.copy() for part in parts))
    y = (X @ rng.normal(size=(30, 3)) / 3 + rng.gumbel(size=(40_000, 3))).argmax(axis=1)
    model = SoftmaxRegression().fit(X, y)
    model.predict(X)
    assert_array_equal(X.indices, parts[1])
    assert_array_equal(X.data, parts[0])
    dense = SoftmaxRegression(tol=1e-9).fit(X.toarray(), y).loss_curve_[-1]
    assert objective(model.weights_, X.toarray(), y, 1e-4) / dense - 1 <= model.gap_


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize(("n", "d", "K"), [(500, 5000, 5), (6000, 600, 100)])
def test_wide_data_and_many_classes_need_little_memory(n, d, K):
    (X, y), model = awkward_problem(0, "plain", n, d, K), SoftmaxRegression()
    assert peak_bytes(lambda: model.fit(X, y)) < 4 * X.nbytes
    assert np.abs(loss_and_gradient(model.weights_, X, y, 1e-4)[1]).max() < 1e-4


def test_sparse_data_is_never_made_dense():
    rng = np.random.default_rng(0)
    places = rng.integers([[50_000], [200_000]], size=(2, 500_000))
    X = sparse.csr_array((rng.random(500_000), places), (50_000, 200_000))
    X = sparse.hstack([X, 1.7e9 + np.arange(50_000.0)[:, None]])  # 80 GB if dense
    y = np.arange(50_000) % 3
    assert peak_bytes(lambda: SoftmaxRegression().fit(X, y).predict_proba(X)) < 200e6
