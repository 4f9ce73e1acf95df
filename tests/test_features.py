import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

from lecture_code import deskew, digit_classifier, gradient_histograms


def test_deskew_is_scipys_shear(mnist):
    X = np.vstack([mnist.X_train[:20], np.random.default_rng(0).random((2, 784)) ** 9])
    for image, result in zip(X.reshape(-1, 28, 28), deskew(X), strict=True):
        moments = np.cov(np.indices((28, 28)).reshape(2, -1), aweights=image.ravel())
        shear = np.array([[1, 0], [moments[0, 1] / moments[0, 0], 1]])
        offset = ndimage.center_of_mass(image) - shear @ [13.5, 13.5]
        expected = ndimage.affine_transform(image, shear, offset, order=1, mode="grid-constant")
        assert_allclose(result, expected.ravel(), atol=1e-9)


def test_histograms_match_their_definition(mnist):
    image = mnist.X_train[3].reshape(28, 28).astype(float)
    down, across = (ndimage.correlate1d(image, [-1, 0, 1], a, mode="constant") for a in (0, 1))
    rows, columns = np.indices((28, 28))
    result = gradient_histograms(image.reshape(1, 784)).reshape(12, 7, 7)
    for (k, r, c), value in np.ndenumerate(result):
        turn = np.abs(np.angle((across + 1j * down) * np.exp(-1j * np.radians(30 * k)), deg=True))
        bell = np.exp(-((rows - 4 * r - 1.5) ** 2 + (columns - 4 * c - 1.5) ** 2) / 8) / (8 * np.pi)
        expected = np.sum(np.hypot(down, across) * np.maximum(0, 1 - turn / 30) * bell)
        assert value**2 == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("transform", [deskew, gradient_histograms])
def test_blanks_types_chunks_and_bad_input(transform, mnist):
    X = mnist.X_train[:300].copy()
    X[:2], X[1, 400] = 0, 1
    X.flags.writeable = False
    result = transform(X)
    assert result.dtype == np.float32
    assert_array_equal(result[0], 0)
    assert np.isfinite(result).all()
    assert_allclose(result[-1:], transform(X[-1:]), atol=1e-4)
    assert len(transform(X[:0])) == 0
    with pytest.raises(ValueError, match="784"):
        transform(X[0])
    with pytest.raises(ValueError, match="NaN"):
        transform(X * np.nan)


def test_the_pipeline_passes_99_2_per_cent(mnist, best_model):
    assert best_model.score(mnist.X_test, mnist.y_test) >= 0.992


def test_the_pipeline_gives_the_same_answers_at_any_brightness_and_for_stacks(mnist):
    X, y = mnist.X_train[:2000], mnist.y_train[:2000]
    stack = np.uint8(np.round(255 * X)).reshape(-1, 28, 28)
    plain, from_stack = digit_classifier().fit(X, y), digit_classifier().fit(stack, y)
    tests = mnist.X_test[:300]
    expected = plain.predict_proba(tests)
    for images in (255 * tests, tests / 50, tests.reshape(-1, 1, 28, 28)):
        assert_allclose(plain.predict_proba(images), expected, atol=0.005)
    assert_allclose(from_stack.predict_proba(tests), expected, atol=0.02)


def test_the_pipeline_gives_the_same_answers_for_dark_ink_on_light_paper(mnist, best_model):
    X = mnist.X_test[:1000]
    mixed = np.where(np.arange(1000)[:, None] % 2, X, 1 - X)
    for images in (1 - X, 200 - 150 * X, mixed):
        assert_allclose(best_model.predict_proba(images), best_model.predict_proba(X), atol=0.005)


def test_a_shift_hurts_pixels_and_not_histograms(mnist, pixel_model, best_model):
    moved = np.pad(mnist.X_test.reshape(-1, 28, 28), [(0, 0), (0, 0), (3, 0)])[:, :, :28]
    assert (
        pixel_model.score(moved, mnist.y_test) < 0.6 < 0.98 < best_model.score(moved, mnist.y_test)
    )
