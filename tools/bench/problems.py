"""The problems to fit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn import datasets
from sklearn.kernel_approximation import RBFSampler
from sklearn.preprocessing import scale

from lecture_code import deskew, gradient_histograms, load_mnist
from lecture_code._arrays import Floats, Integers


@dataclass
class Problem:
    name: str
    X: Floats
    y: Integers
    l2: float = 1e-4

    @property
    def n_classes(self) -> int:
        return int(self.y.max()) + 1

    def objective(self, W: Floats) -> float:
        """Evaluate the objective in float64, with no code from the package."""
        W = W.astype(np.float64)
        scores = self.X @ W[:, 1:].T + W[:, 0]
        margins = scores - scores[np.arange(len(scores)), self.y][:, None]
        penalty = self.l2 / 2 * np.sum(W[:, 1:] ** 2)
        return float(np.logaddexp.reduce(margins, axis=1).mean() + penalty)


def synthetic(n: int, d: int, K: int, decay: float) -> tuple[Floats, Integers]:
    """Gaussian rows whose j-th principal spread is j ** -decay, with labels from a softmax."""
    rng = np.random.default_rng(n + d)
    X = rng.standard_normal((n, d), dtype=np.float32)
    if decay:
        mixing = np.linalg.qr(rng.standard_normal((d, d)))[0] * np.arange(1.0, d + 1) ** -decay
        X = X @ mixing.T.astype(np.float32)
    scores = X @ rng.standard_normal((d, K))
    return X, (3 * scores / scores.std() + rng.gumbel(size=scores.shape)).argmax(axis=1)


def problems() -> Iterator[Problem]:
    X, y, _, _ = load_mnist()
    yield Problem("MNIST, l2 = 1/60000", X, y, 1 / 60_000)
    yield Problem("MNIST, l2 = 1e-4", X, y)
    yield Problem("pixels, l2 = 1e-6", X, y, 1e-6)
    yield Problem("pixels, l2 = 1e-2", X, y, 1e-2)
    yield Problem("pixels 0..255, l2 = 1e-2", 255 * X, y, 1e-2)
    yield Problem("pixels 0..255, l2 = 1e-6", 255 * X, y, 1e-6)
    yield Problem("pixels, odd or even", X, y % 2)
    yield Problem("pixels, 5,000 rows", X[:5000], y[:5000])
    yield Problem("gradient histograms, l2 = 1e-6", gradient_histograms(deskew(X)), y, 1e-6)
    fourier = RBFSampler(gamma=0.02, n_components=1000, random_state=0).fit_transform(X[:40_000])
    yield Problem("1,000 Fourier features, l2 = 1e-5", fourier, y[:40_000], 1e-5)
    yield Problem("synthetic, correlated, 80,000 x 300", *synthetic(80_000, 300, 15, 0.8), 1e-5)
    yield Problem("synthetic, tall, 500,000 x 40", *synthetic(500_000, 40, 6, 1), 1e-6)
    yield Problem("synthetic, uncorrelated, 100,000 x 200", *synthetic(100_000, 200, 10, 0))
    yield Problem("synthetic, wide, 500 x 5,000", *synthetic(500, 5000, 4, 0))
    yield Problem("synthetic, 100 classes, 20,000 x 200", *synthetic(20_000, 200, 100, 0.5))
    yield Problem("synthetic, 100 classes, uncorrelated", *synthetic(10_000, 100, 100, 0))
    for name in ("iris", "wine", "digits", "breast_cancer"):
        table, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield Problem(f"table: {name}", table, labels)
        yield Problem(f"table: {name}, scaled", scale(table), labels)
