"""The lab: a reader's own three functions, trained on MNIST. It needs only NumPy."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

import numpy as np

from ..digits.mnist import read_bytes
from ..features import CELLS, DIRECTIONS, deskew, gradient_histograms
from ..functions import aug, softmax
from ..inputs.arrays import Floats, Integers
from ..inputs.decorators import NonFiniteScoresError
from ..loss import loss_and_gradient
from ..threads import row_chunks

#: Chapter 8's split: this many images to train on, and the rest for validation.
MOST_IMAGES = 50_000
MOST_IN_A_BATCH = 5000
_FEATURES = DIRECTIONS * CELLS**2
_POINTS_PER_EPOCH = 5
_CHUNK = 1000
_NOT_A_NUMBER = (
    "The run ended, since some numbers became infinite or NaN, which means not a number. "
    "Look for an exponential that overflows, or try a smaller step size."
)


def book_gradient(W: Floats, X: Floats, y: Integers) -> Floats:
    A = aug(X)
    errors: Floats = softmax(A @ W.T) - (y[:, None] == np.arange(len(W)))
    return errors.T @ A / len(X)


def book_step(W: Floats, X: Floats, y: Integers, step_size: float) -> Floats:
    return W - step_size * loss_and_gradient(W, X, y)[1]


@dataclass
class Run:
    """The weights so far, and the validation loss and accuracy after each part of an epoch."""

    #: Shaped (10, d + 1), with the intercepts first.
    W: Floats
    #: When each measurement was made.
    epochs: list[float] = field(default_factory=list)
    #: The mean of -ln p, with p from the run's own softmax.
    losses: list[float] = field(default_factory=list)
    #: Shares, from 0 to 1.
    accuracies: list[float] = field(default_factory=list)
    #: The share of the images whose inputs are ready. Features take some seconds.
    prepared: float = 0
    #: Why it ended early, or nothing.
    problem: str = ""


class Lab:
    """MNIST, and a training loop for your own softmax, gradient and step.

    >>> run = Lab().train(epochs=1, images=5000)
    >>> run.W.shape, run.accuracies[-1] > 0.8
    ((10, 785), True)
    """

    def __init__(self) -> None:
        # Images stay bytes, which is a quarter of the memory.
        self._images, self._labels = read_bytes("train")
        self._features: Floats = np.empty((0, _FEATURES))

    def train(self, **settings: Any) -> Run:
        """Train from W = 0, and return the ``Run``. The settings are those of ``steps``."""
        return deque(self.steps(**settings), maxlen=1).pop()

    def steps(
        self,
        softmax: Any = softmax,
        gradient: Any = book_gradient,
        step: Any = book_step,
        step_size: float = 0.5,
        batch_size: int = 100,
        l2: float = 0,
        epochs: int = 5,
        features: bool = False,
        images: int = MOST_IMAGES,
    ) -> Iterator[Run]:
        """Train by mini-batches, and yield the run after each one.

        Inside ``gradient(W, X, y)``, the name ``softmax`` means the one given here. Inside
        ``step(W, X, y, step_size)``, ``loss_and_gradient`` returns that gradient. The loop adds
        the penalty. With ``features``, it trains on chapter 9's in place of pixels.
        """
        if not (step_size > 0 and l2 >= 0 and epochs > 0 and 0 < images <= MOST_IMAGES):
            raise ValueError(
                "step_size and epochs must be over 0, l2 at least 0, and images 1 to 50,000"
            )
        if not 0 < batch_size <= MOST_IN_A_BATCH:
            raise ValueError(f"batch_size must be from 1 to {MOST_IN_A_BATCH:,}")
        run = Run(np.zeros((10, 1 + (_FEATURES if features else 784)), np.float32))
        gradient = _seeing(gradient, softmax=softmax)
        step = _seeing(
            step,
            softmax=softmax,
            loss_and_gradient=lambda *batch: (run.losses[-1], gradient(*batch)),
            **{gradient.__name__: gradient},
        )
        rows = np.r_[:images, MOST_IMAGES : len(self._labels)]
        if features and len(self._features) != len(rows):
            table = np.empty((len(rows), _FEATURES), np.float32)
            for part in row_chunks(len(rows), _CHUNK):
                table[part] = _inputs(self._images[rows[part]], run.W)
                run.prepared = part.stop / len(rows)
                yield run
            self._features = table
        run.prepared = 1

        def examples(places: Any) -> tuple[Floats, Integers]:
            X = self._features[places] if features else _inputs(self._images[rows[places]], run.W)
            return X, self._labels[rows[places]]

        validation = examples(slice(images, None))
        rng = np.random.default_rng(0)
        _measure(run, 0, softmax, *validation)
        if run.problem:
            yield run
            return
        for epoch in range(epochs):
            order = rng.permutation(images)
            for part in row_chunks(images, batch_size):
                _take_step(run, step, *examples(order[part]), step_size, l2)
                done = epoch + part.stop / images
                is_due = done - run.epochs[-1] >= 1 / _POINTS_PER_EPOCH - 1e-9
                if not run.problem and (is_due or part.stop == images):
                    _measure(run, done, softmax, *validation)
                yield run
                if run.problem:
                    return

    def probabilities(self, W: Floats, images: Any) -> Floats:
        """Read images of 784 pixels, from 0 to 255, with weights for pixels or for features."""
        parts = row_chunks(len(images), _CHUNK)
        return np.vstack([softmax(aug(_inputs(images[part], W)) @ W.T) for part in parts])

    def worst_errors(self, W: Floats, count: int = 10) -> tuple[Any, Integers, Integers]:
        """Return the validation images that it is surest of and misreads, with label and answer."""
        images = self._images[MOST_IMAGES:]
        y = self._labels[MOST_IMAGES:]
        P = self.probabilities(W, images)
        wrong = np.flatnonzero(P.argmax(axis=1) != y)
        worst = wrong[np.argsort(P[wrong, y[wrong]])[:count]]
        return images[worst], y[worst], P[worst].argmax(axis=1)

    def test_accuracy(self, W: Floats) -> float:
        """Return the accuracy on MNIST's test set."""
        images, y = read_bytes("t10k")
        return float(np.mean(self.probabilities(W, images).argmax(axis=1) == y))


def _inputs(images: Any, W: Floats) -> Floats:
    X = np.divide(images, 255, dtype=np.float32)
    return gradient_histograms(deskew(X)) if W.shape[1] == 1 + _FEATURES else X


def _seeing(function: Any, **names: Any) -> Any:
    """Return a copy of a function in which these global names mean something else."""
    if not isinstance(function, FunctionType):
        return function
    scope = function.__globals__ | names
    return FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)


@np.errstate(all="ignore")
def _take_step(run: Run, step: Any, X: Floats, y: Integers, step_size: float, l2: float) -> None:
    try:
        moved = step(run.W.copy(), X, y, step_size)
    except NonFiniteScoresError:
        moved = np.nan * run.W
    if np.shape(moved) != run.W.shape:
        raise ValueError(f"the step must return weights of shape {run.W.shape}")
    W = np.array(moved, np.float32)
    W[:, 1:] -= step_size * l2 * run.W[:, 1:]
    # Far below float32's limit, so that the scores are finite too.
    if np.abs(W).max() < 1e30:
        run.W = W
    else:
        run.problem = _NOT_A_NUMBER


@np.errstate(all="ignore")
def _measure(run: Run, epochs: float, softmax: Any, X: Floats, y: Integers) -> None:
    scores = X @ run.W[:, 1:].T + run.W[:, 0]
    # In float64, a sure error keeps a probability above 0.
    P = np.asarray(softmax(scores.astype(float)))
    if P.shape != scores.shape:
        raise ValueError("softmax must return one probability for each score")
    loss = float(-np.log(P[np.arange(len(y)), y]).mean())
    if np.isfinite(loss):
        run.epochs.append(epochs)
        run.losses.append(loss)
        run.accuracies.append(float(np.mean(P.argmax(axis=1) == y)))
    else:
        run.problem = _NOT_A_NUMBER
