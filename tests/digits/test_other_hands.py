import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from sklearn.datasets import load_digits

from lecture_code import add_other_hands
from lecture_code.digits.other_hands import synthetic_digits


def test_synthetic_digits_are_framed_like_mnists_and_look_like_their_labels(mnist, best_model):
    X, y = synthetic_digits(500)
    images = X.reshape(-1, 28, 28)
    assert_allclose([ndimage.center_of_mass(image) for image in images], 14, atol=1)
    sizes = np.maximum((images > 0.3).any(axis=1).sum(1), (images > 0.3).any(axis=2).sum(1))
    assert_allclose(sizes, 20, atol=3)
    assert X.mean() == pytest.approx(mnist.X_train.mean(), rel=0.25)
    assert 0.8 < best_model.score(X, y) < 0.98, "legible, but not all in MNIST's styles"


def test_the_data_are_kept_and_the_additions_match_their_brightness(mnist):
    stack, labels = np.uint8(255 * mnist.X_train[:5]).reshape(5, 28, 28), mnist.y_train[:5]
    X, y = add_other_hands(stack, labels, 20)
    assert_array_equal(X[:5], stack.reshape(5, -1))
    assert y.tolist() == [*labels, *range(10), *range(10)]
    assert_allclose(X[5:], 255 * synthetic_digits(20)[0])
    assert not np.allclose(X, add_other_hands(stack, labels, 20, seed=1)[0])
    with pytest.raises(ValueError, match="digits 0 to 9"):
        add_other_hands(stack, labels.astype(str))


def test_it_helps_on_other_writers_and_costs_little_on_mnist(mnist, best_model, wide_model):
    small, y = load_digits(return_X_y=True)
    large = ndimage.zoom(small.reshape(-1, 8, 8), (1, 2.5, 2.5), grid_mode=True, mode="nearest")
    X = np.pad(large.clip(0, 16), [(0, 0), (4, 4), (4, 4)])
    assert wide_model.score(X, y) > best_model.score(X, y) + 0.015
    assert wide_model.score(mnist.X_test, mnist.y_test) > 0.992
