import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.datasets import load_iris, load_wine
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_code import SoftmaxRegression, odds_ratios

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
WINE = load_wine()
X, Y = WINE.data[:, [0, 9]], WINE.target


def fitted(X, y, l2=0, **settings):
    return SoftmaxRegression(l2, tol=1e-10, **settings).fit(X, y)


def ends(result):
    return np.log([result.ratio, result.low, result.high])


def random_table(rng, n, W):
    X = rng.normal(size=(n, len(W)))
    return X, (X @ W + rng.gumbel(size=(n, W.shape[1]))).argmax(axis=1)


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_statsmodels(seed):
    sm = pytest.importorskip("statsmodels.api")
    rng = np.random.default_rng(seed)
    K, d = rng.integers(2, 5, 2)
    X, y = random_table(rng, 400, rng.normal(0, 0.6, (d, K)))
    X = X * 10.0 ** rng.integers(-1, 4, d) + rng.normal(0, 10, d)
    reference, level = rng.integers(K), rng.choice([0.8, 0.95, 0.99])
    reference_first = np.where(y == reference, -1, y)
    theirs = sm.MNLogit(reference_first, sm.add_constant(X)).fit(disp=False)
    low, high = np.moveaxis(theirs.conf_int(1 - level), 2, 0)
    ours = odds_ratios(fitted(X, y), X, reference, level)
    assert ours.ratio.shape == (K - 1, d)
    expected = np.array([theirs.params.T, low, high])[..., 1:]
    assert np.all(abs(ends(ours) - expected) < 1e-3 * theirs.bse.T[:, 1:])


def test_a_two_by_two_table_gives_woolfs_interval():
    counts = np.array([40, 8, 10, 25])
    X, y = np.repeat([[0], [0], [1], [1]], counts, 0), np.repeat([0, 1, 0, 1], counts)
    expected = np.log(12.5) + np.array([0, -1.96, 1.96]) * np.sqrt(np.sum(1 / counts))
    for model in (fitted(X, y), SoftmaxRegression().fit(X, y)):
        assert_allclose(ends(odds_ratios(model, X)).ravel(), expected, atol=0.01)


def test_its_intervals_hold_the_truth_as_often_as_they_claim():
    rng, W = np.random.default_rng(0), np.array([[0, 1, -0.5], [0, 0.3, 0.8]])
    held = []
    for _ in range(300):
        X, y = random_table(rng, 300, W)
        _, low, high = ends(odds_ratios(fitted(X, y), X, level=0.9))
        held.append((low < W.T[1:]) & (W.T[1:] < high))
    assert np.mean(held) == pytest.approx(0.9, abs=0.025)


@pytest.mark.parametrize(
    "form", [np.float32, sparse.csr_array, pd.DataFrame, np.ndarray.tolist, lambda X: X + 1e9]
)
def test_any_form_of_the_table_and_a_stored_model_give_the_same(form):
    model = pickle.loads(pickle.dumps(fitted(form(X), Y)))
    assert_allclose(ends(odds_ratios(model, form(X))), ends(odds_ratios(fitted(X, Y), X)), 1e-3)


def test_it_prints_the_names_and_enough_digits():
    table = pd.DataFrame(X * [1, 1e5], columns=["alcohol", "colour"])
    model = fitted(table, np.array(["red", "rosé", "white"])[Y])
    header, first, alcohol, colour, second, *_ = str(odds_ratios(model, table, "rosé")).split("\n")
    assert "95% interval" in header
    assert (first, second) == ("red against rosé", "white against rosé")
    name, ratio, low, _, high = alcohol.split()
    assert name == "alcohol"
    assert_allclose(
        np.float64([ratio, low, high]), np.exp(4.649 + 1.96 * 0.895 * np.r_[0, -1, 1]), 0.01
    )
    _, ratio, low, _, high = colour.split()
    assert 1 < float(low) < float(ratio) < float(high)


RARE = np.column_stack([X, (Y == 0) & (np.arange(len(Y)) < 6)])


@pytest.mark.parametrize("l2", [0, 1e-30, 1e-10, 1e-4, 1])
@pytest.mark.parametrize(
    ("table", "y"),
    [(WINE.data, Y), load_iris(return_X_y=True), (RARE, Y), ([[0], [1], [1]], [1, 0, 1])],
    ids=["wine", "one class apart", "a rare category", "an empty cell"],
)
def test_separable_classes_are_refused_at_any_penalty(table, y, l2):
    with pytest.raises(ValueError, match="separable"):
        odds_ratios(SoftmaxRegression(l2).fit(table, y), table)


@pytest.mark.parametrize("l2", [0, 1e-4])
@pytest.mark.parametrize(
    "extra", [X.sum(axis=1), np.full(len(X), 0.1), np.eye(2)[np.arange(178) % 2]]
)
def test_dependent_columns_are_refused(extra, l2):
    table = np.column_stack([X, extra])
    with pytest.raises(ValueError, match="dependent"):
        odds_ratios(SoftmaxRegression(l2).fit(table, Y), table)


def test_other_fits_that_would_give_false_intervals_are_refused():
    scaled = StandardScaler().fit_transform(X)
    for model, table, cause in [
        (fitted(X, Y, l2=0.01), X, "penalty"),
        (fitted(X, Y, class_weight="balanced"), X, "class weights"),
        (SoftmaxRegression(0).fit(X, Y, sample_weight=np.full(len(Y), 2)), X, "sample or"),
        (fitted(X, Y, max_iter=2), X, "stopped short"),
        (fitted(X, Y), X[:100], "whole table"),
        (fitted(scaled, Y), scaled[:, ::-1], "whole table"),
        (fitted(X, Y, l2=0.1).set_params(l2=0), X, "this l2"),
        (fitted(X / 1000, Y), X / 1000, "Scale the columns"),
    ]:
        with pytest.raises(ValueError, match=cause):
            odds_ratios(model, table)


def test_bad_arguments_are_named():
    model = fitted(X, Y)
    with pytest.raises(ValueError, match=r"labels \[0, 1, 2\], not 'red'"):
        odds_ratios(model, X, "red")
    with pytest.raises(ValueError, match="between 0 and 1"):
        odds_ratios(model, X, level=95)
    with pytest.raises(TypeError, match=r"pipeline\[-1\]"):
        odds_ratios(make_pipeline(model), X)
    with pytest.raises(NotFittedError):
        odds_ratios(SoftmaxRegression(), X)
    with pytest.raises(ValueError, match="2,000 weights"):
        odds_ratios(SoftmaxRegression().fit(np.eye(2, 1001), [0, 1]), np.eye(2, 1001))
