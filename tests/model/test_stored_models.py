"""Each folder of tests/stored was written by the commit that names it. Never write one again."""

import pickle
from pathlib import Path

import joblib
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import load_wine

from lecture_code import SoftmaxRegression

STORED = Path(__file__).parents[1] / "stored"


def expected(release, name):
    with np.load(STORED / release / "probabilities.npz") as probabilities:
        return probabilities[name]


@pytest.mark.parametrize(
    ("release", "class_weight", "is_proved"),
    [("d86bbcb", None, False), ("ed8476d", "balanced", True)],
)
def test_a_stored_model_opens_whole_and_can_be_fitted_again(release, class_weight, is_proved):
    model, wine = joblib.load(STORED / release / "wine.joblib"), load_wine(as_frame=True)
    assert_allclose(model.predict_proba(wine.data), expected(release, "wine"), atol=1e-12)
    assert (model.class_weight, model.gap_ < np.inf, model.l2) == (class_weight, is_proved, 0.01)
    assert list(model.classes_) == list(wine.target_names)
    assert clone(model).fit(wine.data, wine.target).gap_ <= model.tol


@pytest.mark.parametrize("release", ["d86bbcb", "ed8476d"])
def test_a_stored_pipeline_keeps_its_answers(release, mnist):
    pipeline = joblib.load(STORED / release / "digits.joblib")
    P = pipeline.predict_proba(mnist.X_test[:200])
    assert_allclose(P, expected(release, "digits"), atol=1e-5)


def test_a_new_pickle_names_no_private_module():
    stored = pickle.dumps(SoftmaxRegression().fit([[0], [1]], [0, 1]), protocol=0)
    assert [line for line in stored.split() if b"lecture_code" in line] == [b"(clecture_code.model"]
