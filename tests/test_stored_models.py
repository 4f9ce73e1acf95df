"""The files in tests/stored were written by version 1.0.0. Never write them again."""

from pathlib import Path

import joblib
import numpy as np
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import load_wine

STORED = Path(__file__).parent / "stored"
EXPECTED = dict(np.load(STORED / "probabilities.npz"))


def test_a_stored_model_opens_whole_and_can_be_fitted_again():
    model, wine = joblib.load(STORED / "wine.joblib"), load_wine(as_frame=True)
    assert_allclose(model.predict_proba(wine.data), EXPECTED["wine"], atol=1e-12)
    assert (model.class_weight, model.gap_, model.l2) == (None, np.inf, 0.01)
    assert list(model.classes_) == list(wine.target_names)
    assert clone(model).fit(wine.data, wine.target).gap_ <= model.tol


def test_a_stored_pipeline_keeps_its_answers(mnist):
    pipeline = joblib.load(STORED / "digits.joblib")
    assert_allclose(pipeline.predict_proba(mnist.X_test[:200]), EXPECTED["digits"], atol=1e-5)
