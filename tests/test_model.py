import joblib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import awkward_problem, objective, optimum
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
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
