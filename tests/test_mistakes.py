import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special

from lecture_code import mistakes


@pytest.mark.parametrize("seed", range(10))
def test_the_claims_of_chapter_4(seed):
    rng = np.random.default_rng(seed)
    z = rng.normal(size=4)
    root = optimize.least_squares(lambda p: p * p.sum() - np.exp(z), np.ones(4), bounds=(0, 99))
    assert_allclose(mistakes.second_reading(z), root.x, rtol=1e-5)

    history = mistakes.iterate_mistake(z, rng.dirichlet(np.ones(4)), steps=4)
    assert_allclose(history[[1, 3]], [mistakes.first_reading(z)] * 2)
    assert_allclose(history[[2, 4]], [special.softmax(z)] * 2)
    assert_allclose(mistakes.second_reading(z - special.logsumexp(z)), special.softmax(z))


def test_each_row_of_a_batch_has_its_own_denominator():
    z = np.random.default_rng(0).normal(size=(5, 3))
    expected = np.exp(z - special.logsumexp(z, axis=1, keepdims=True) / 2)
    assert_allclose(mistakes.second_reading(z), expected)
    assert_allclose(mistakes.mistaken_formula(z, p=expected), expected)


def test_naive_softmax_is_right_until_it_overflows():
    assert_allclose(mistakes.naive_softmax([[1, 2], [5, 3]]), special.softmax([[1, 2], [5, 3]], 1))
    with pytest.warns(RuntimeWarning):
        assert np.isnan(mistakes.naive_softmax([1000, 1001])).all()
