"""The lab's loop, and each result that book/lab.ipynb promises."""

import numpy as np
import pytest
from scipy import special
from sklearn.metrics import log_loss

from lecture_code import Lab, aug, loss_and_gradient, minibatch_descent, mistakes, softmax


@pytest.fixture(scope="module")
def lab():
    return Lab()


@pytest.fixture(scope="module")
def usual(lab):
    return lab.train()


@pytest.mark.parametrize("batch_size", [1, 70, 5000])
def test_it_is_chapter_7s_descent_measured_on_the_validation_images(lab, mnist, batch_size):
    run = lab.train(step_size=0.01, batch_size=batch_size, l2=0.5, epochs=2, images=300)
    W, _ = minibatch_descent(mnist.X_train[:300], mnist.y_train[:300], 0.01, 2, batch_size, 0.5)
    np.testing.assert_allclose(run.W, W, atol=1e-6)
    P = special.softmax(aug(mnist.X_train[50_000:]) @ W.T.astype(float), axis=1)
    y = mnist.y_train[50_000:]
    assert run.epochs[-1] == 2
    assert run.losses[-1] == pytest.approx(log_loss(y, P), rel=1e-4)
    assert run.accuracies[-1] == pytest.approx(np.mean(P.argmax(axis=1) == y), abs=3e-4)


def test_each_of_the_readers_functions_uses_the_one_before(lab):
    called = set()

    def my_softmax(scores):
        called.add(scores.shape)
        return special.softmax(scores, axis=1)

    def uphill(W, X, y):
        return (np.eye(10)[y] - softmax(aug(X) @ W.T)).T @ aug(X) / len(X)

    def step(W, X, y, step_size):
        W -= step_size * loss_and_gradient(W, X, y)[1]
        return W

    run = lab.train(softmax=my_softmax, gradient=uphill, step=step, step_size=0.01, images=200)
    assert (100, 10) in called
    assert run.losses[-1] > run.losses[0] == pytest.approx(np.log(10))


def test_the_usual_run_and_its_scores(lab, usual, mnist):
    assert usual.accuracies[-1] > 0.92
    predicted = (aug(mnist.X_test) @ usual.W.T).argmax(axis=1)
    assert lab.test_accuracy(usual.W) == pytest.approx(np.mean(predicted == mnist.y_test), abs=3e-4)
    images, labels, answers = lab.worst_errors(usual.W)
    P = softmax(aug(mnist.X_train[50_000:]) @ usual.W.T)
    lowest = np.argsort(P[range(10_000), mnist.y_train[50_000:]])[:10]
    np.testing.assert_allclose(images / 255, mnist.X_train[50_000:][lowest], atol=1e-6)
    assert (labels != answers).all()


def test_a_small_step_crawls_and_a_large_one_overshoots(lab, usual):
    small = lab.train(step_size=0.0001)
    assert (np.diff(small.losses) < 0).all()
    assert small.losses[-1] > usual.losses[1]
    large = lab.train(step_size=10)
    assert large.epochs[-1] == 5
    assert min(large.losses) > 3 * usual.losses[-1]
    assert np.median(large.accuracies) > 0.5
    assert "infinite" in lab.train(step_size=100).problem


def test_the_mistaken_loss_goes_below_0_while_the_accuracy_sticks(lab):
    def gradient(W, X, y):
        P = softmax(aug(X) @ W.T)
        return (P / P.sum(axis=1, keepdims=True) / 2 - np.eye(10)[y]).T @ aug(X) / len(X)

    run = lab.train(softmax=mistakes.second_reading, gradient=gradient, step_size=0.005)
    assert not run.problem
    assert (np.diff(run.losses) < 0).all()
    assert run.losses[-1] < -1
    assert run.accuracies[-5:] == pytest.approx([0.86] * 5, abs=0.01)


def test_the_maximum_matters_only_with_a_large_step(lab, usual):
    np.testing.assert_allclose(lab.train(softmax=mistakes.naive_softmax).W, usual.W, atol=1e-3)
    run = lab.train(softmax=mistakes.naive_softmax, step_size=10)
    assert "NaN" in run.problem
    assert np.isfinite(run.W).all()


def test_a_softmax_that_is_nan_from_the_start_ends_the_run_in_plain_words(lab):
    run = lab.train(softmax=lambda scores: scores / scores.sum(axis=1, keepdims=True))
    assert "NaN" in run.problem
    assert not run.losses


def test_a_strong_penalty_gives_smoother_weights_and_more_errors(lab, usual):
    def roughness(W):
        images = W[:, 1:].reshape(10, 28, 28)
        return np.diff(images).std() / images.std()

    run = lab.train(step_size=0.1, l2=0.1)
    assert roughness(run.W) < 0.9 * roughness(usual.W)
    assert run.accuracies[-1] < usual.accuracies[-1] - 0.03


def test_features_reach_99_percent(lab):
    run = lab.train(features=True, step_size=2, batch_size=20, epochs=6)
    assert run.accuracies[-1] > 0.989
    assert lab.test_accuracy(run.W) > 0.988


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"batch_size": 0}, "batch_size"),
        ({"step_size": float("nan")}, "step_size"),
        ({"images": 60_000}, "50,000"),
        ({"step": lambda W, X, y, step_size: None}, r"shape \(10, 785\)"),
        ({"softmax": lambda scores: 1}, "one probability for each score"),
    ],
)
def test_a_fault_is_named(lab, settings, cause):
    with pytest.raises(ValueError, match=cause):
        lab.train(**settings)
