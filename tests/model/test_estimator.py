import warnings

import joblib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import awkward_problem, objective, optimum
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from lecture_code import SoftmaxRegression, loss_and_gradient

X, y = awkward_problem(0, "plain", 120, 4, 3)


@parametrize_with_checks([SoftmaxRegression()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_mnist_reaches_the_optimum_that_scikit_learn_finds(mnist, pixel_model):
    loss, _ = loss_and_gradient(pixel_model.weights_, mnist.X_train, mnist.y_train, 1e-4)
    assert loss == pytest.approx(0.259248295, rel=1e-4)
    assert pixel_model.score(mnist.X_test, mnist.y_test) == pytest.approx(0.9263, abs=5e-4)


@pytest.mark.parametrize(("K", "factor"), [(2, 2), (3, 1)])
def test_the_documented_C_gives_scikit_learns_model(K, factor):
    peer = LogisticRegression(C=factor / (0.05 * len(X)), tol=1e-10).fit(X, y % K)
    model = SoftmaxRegression(0.05, tol=1e-10).fit(X, y % K)
    assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-5)
    assert_allclose(model.decision_function(X), peer.decision_function(X), atol=1e-4)
    assert (model.coef_.shape, model.intercept_.shape) == ((K, 4), (K,))


@pytest.mark.parametrize("names", [[1, 2, 3], ["3", "7", "9"]])
def test_any_labels(names):
    predicted = SoftmaxRegression().fit(X, np.take(names, y)).predict(X)
    assert_array_equal(predicted, np.take(names, SoftmaxRegression().fit(X, y).predict(X)))


def test_uint8_reaches_the_optimum():
    pixels = np.clip(60 * X + 128, 0, 255).astype(np.uint8)
    W = SoftmaxRegression().fit(pixels, y).weights_
    assert objective(W, pixels, y, 1e-4) == pytest.approx(optimum(pixels, y, 1e-4), rel=1e-4)


@pytest.mark.parametrize(
    ("settings", "data", "cause"),
    [
        ({}, (X, 0 * y), "one class"),
        ({}, (np.where(X > 2, np.nan, X), y), "NaN"),
        ({}, (np.where(X > 2, np.inf, X), y), "infinity"),
        ({}, (X, y[1:]), "inconsistent numbers"),
        ({}, (X, y, -np.ones(120)), "negative"),
        ({"l2": -1}, (X, y), "l2"),
        ({"l2": np.nan}, (X, y), "l2"),
        ({"class_weight": "even"}, (X, y), "class_weight"),
        ({"class_weight": {0: -1}}, (X, y), "class_weight"),
        ({"class_weight": {7: 2}}, (X, y), "class_weight"),
        ({"class_weight": {0: 0, 1: 0}}, (X, y), "one class"),
        ({"tol": 0}, (X, y), "tol"),
    ],
)
def test_bad_input_names_the_cause(settings, data, cause):
    with pytest.raises(ValueError, match=cause):
        SoftmaxRegression(**settings).fit(*data)


def test_running_out_of_iterations_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = SoftmaxRegression(max_iter=2).fit(X, y)
    assert model.n_iter_ == 2
    assert np.isfinite(model.weights_).all()


def test_a_change_of_scale_warns_in_both_directions(mnist, pixel_model):
    with pytest.warns(UserWarning, match="scaling"):
        pixel_model.predict(255 * mnist.X_test[:1])
    unscaled = SoftmaxRegression(1).fit(255 * mnist.X_train[:200], mnist.y_train[:200])
    with pytest.warns(UserWarning, match="scaling"):
        unscaled.predict(mnist.X_test[:5])


def test_weights_count_rows():
    counts = np.arange(len(y)) % 4
    weighted = SoftmaxRegression().fit(X, y, sample_weight=counts)
    repeated = SoftmaxRegression().fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weighted.weights_, repeated.weights_, atol=1e-6)


def test_the_loss_curve_and_progress(capsys):
    model = SoftmaxRegression(verbose=True).fit(X, y)
    assert model.loss_curve_[0] == pytest.approx(np.log(3))
    assert model.loss_curve_[-1] == pytest.approx(objective(model.weights_, X, y, 1e-4))
    assert np.all(np.diff(model.loss_curve_) <= 1e-12)
    assert len(capsys.readouterr().err.splitlines()) == model.n_iter_


def test_a_dataframe_in_a_parallel_search_survives_joblib(tmp_path):
    table = pd.DataFrame(X, columns=list("abcd"))
    pipeline = make_pipeline(StandardScaler(), SoftmaxRegression()).set_output(transform="pandas")
    grid = {"softmaxregression__l2": [1e-3, 100]}
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss", n_jobs=2).fit(table, y)
    joblib.dump(search.best_estimator_, tmp_path / "model")
    loaded = joblib.load(tmp_path / "model")
    assert (loaded[-1].l2, list(loaded[-1].feature_names_in_)) == (1e-3, list("abcd"))
    assert_array_equal(loaded.predict_proba(table), search.predict_proba(table))


def test_a_failed_fit_changes_nothing():
    table = pd.DataFrame(X, columns=list("abcd"))
    model = SoftmaxRegression().fit(table, y)
    before = model.predict_proba(table)
    with pytest.raises(ValueError, match="NaN"):
        model.fit(table[list("dcba")].where(table < 2), y)
    assert_array_equal(model.predict_proba(table), before)


def test_float32_rows_whose_terms_cancel_are_scored_in_float64():
    rows = X.copy()
    rows[:, 3] *= 1e6
    rows[:, 0] += rows[:, 3]
    rows = rows.astype(np.float32)
    model = SoftmaxRegression().fit(rows, y)
    for form in (np.asarray, sparse.csr_array):
        P = model.predict_proba(form(rows))
        assert P.dtype == np.float32
        assert_allclose(P, model.predict_proba(rows.astype(float)), atol=1e-6)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_no_training_row_gets_a_scaling_warning(form):
    rows = np.column_stack([np.full(1200, 2020.0), np.tile(X, (10, 1))])
    rows[7, 0] = 0
    model = SoftmaxRegression().fit(form(rows), np.tile(y, 10))
    with warnings.catch_warnings(action="error"):
        assert model.predict(form(rows[7:8])) == model.predict(rows)[7]


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
def test_every_method_takes_sparse_data(form):
    rows = X * (X > 0)
    dense, thin = (SoftmaxRegression(tol=1e-10).fit(data, y) for data in (rows, form(rows)))
    methods = "class_scores", "decision_function", "predict", "predict_proba", "predict_log_proba"
    for method in methods:
        assert_allclose(getattr(thin, method)(form(rows)), getattr(dense, method)(rows), atol=1e-6)
    with pytest.raises(ValueError, match="NaN"):
        thin.fit(form(np.where(rows > 2, np.nan, rows)), y)


@pytest.mark.parametrize(
    ("encoder", "data"),
    [
        (TfidfVectorizer(), ["red wine", "green tea", "white wine", "black tea"]),
        (OneHotEncoder(), [["red", 1], ["green", 2], ["white", 1], ["black", 2]]),
    ],
)
def test_sparse_encoders_work_in_a_pipeline(encoder, data):
    labels = ["wine", "tea", "wine", "tea"]
    assert (
        list(make_pipeline(encoder, SoftmaxRegression()).fit(data, labels).predict(data)) == labels
    )


@pytest.mark.parametrize("class_weight", ["balanced", {"a": 5, "c": 0.5}])
def test_class_weights_are_scikit_learns(class_weight):
    names, counts = np.take(["a", "b", "c"], y), 1 + np.arange(120) % 3 * (y == 0)
    # In scikit-learn 1.6, "balanced" ignores the sample weights.
    factors = 1 / np.bincount(y, counts) if class_weight == "balanced" else np.array([5, 1, 0.5])
    by_name = dict(zip("abc", factors, strict=True))
    peer = LogisticRegression(C=1 / (0.05 * factors[y] @ counts), class_weight=by_name, tol=1e-10)
    model = SoftmaxRegression(0.05, class_weight=class_weight, tol=1e-10)
    assert_allclose(*(m.fit(X, names, counts).predict_proba(X) for m in (model, peer)), atol=1e-5)


def test_a_class_of_weight_0_keeps_its_column_and_is_never_predicted():
    P = SoftmaxRegression(class_weight={1: 0}).fit(X, y).predict_proba(X)
    assert_allclose(P[:, ::2], SoftmaxRegression().fit(X[y != 1], y[y != 1]).predict_proba(X))
    assert not P[:, 1].any()


def test_a_scalar_sample_weight_weighs_all_rows_alike():
    assert_allclose(
        SoftmaxRegression().fit(X, y, 3).weights_, SoftmaxRegression().fit(X, y).weights_
    )
