"""Arguments that are easy to confuse with the right ones."""

import warnings

import numpy as np
import pytest

from lecture_code import (
    SoftmaxRegression,
    calibration_error,
    cross_entropy,
    fit_temperature,
    softmax,
)

Y = np.arange(20) % 3
SCORES = np.random.default_rng(0).normal(size=(20, 3)) + np.eye(3)[Y]


@pytest.mark.parametrize("function", [cross_entropy, fit_temperature])
def test_probabilities_given_as_scores_warn_once(function):
    with pytest.warns(UserWarning, match="double softmax") as caught:
        function(softmax(SCORES), Y)
    assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings(action="error"):
        function(SCORES, Y)
        function(SCORES + 9, Y)


@pytest.mark.parametrize("function", [cross_entropy, SoftmaxRegression().fit])
def test_one_hot_labels_are_named(function):
    with pytest.raises(ValueError, match=r"one-hot.*argmax"):
        function(SCORES, np.eye(3)[Y])


@pytest.mark.parametrize("function", [cross_entropy, fit_temperature, SoftmaxRegression().fit])
def test_soft_labels_are_named_and_not_called_one_hot(function):
    with pytest.raises(ValueError, match="Soft labels are not taken") as error:
        function(SCORES, softmax(SCORES))
    assert "argmax" not in str(error.value)


@pytest.mark.parametrize("place", range(3))
def test_fit_and_predict_refuse_a_mask(place):
    arguments = [SCORES, Y, np.ones(20)]
    arguments[place] = np.ma.masked_greater(arguments[place], 0.5)
    with pytest.raises(ValueError, match="masked"):
        SoftmaxRegression().fit(*arguments)
    with pytest.raises(ValueError, match="masked"):
        SoftmaxRegression().fit(SCORES, Y).predict(np.ma.masked_greater(SCORES, 1))


def test_a_mask_is_not_ignored():
    with pytest.raises(ValueError, match=r"masked.*-inf"):
        softmax(np.ma.array([1, 2, 3], mask=[0, 0, 1]))


@pytest.mark.parametrize("bins", [0, -1, 2.5])
def test_bins_must_be_a_count(bins):
    with pytest.raises(ValueError, match="bins"):
        calibration_error(softmax(SCORES), Y, bins)
