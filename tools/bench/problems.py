"""The problems to fit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn import datasets
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.kernel_approximation import RBFSampler
from sklearn.preprocessing import OneHotEncoder, scale

from lecture_code import deskew, gradient_histograms, load_mnist
from lecture_code.inputs.arrays import Floats, Integers
from lecture_code.model.solver.products import Matrix

#: Where Debian's package of that name puts them.
FORTUNES = Path("/usr/share/games/fortunes")


@dataclass
class Problem:
    name: str
    X: Matrix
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


def one_hot(n: int, levels: list[int], K: int) -> tuple[Matrix, Integers]:
    """Categorical columns whose j-th level has frequency 1 / j, with labels from a softmax."""
    rng = np.random.default_rng(n)
    frequencies = [1 / np.arange(1, count + 1) for count in levels]
    table = np.column_stack([rng.choice(len(f), n, p=f / f.sum()) for f in frequencies])
    X = OneHotEncoder().fit_transform(table)
    scores = X @ rng.normal(0, 0.6, (X.shape[1], K))
    return X, (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)


def fortunes(separator: str) -> tuple[list[str], Integers]:
    """Pieces of the files that hold 200 sayings or more, labelled by their file."""
    texts = [path.read_text("utf-8", "replace") for path in sorted(FORTUNES.glob("*.u8"))]
    if not texts:
        raise SystemExit(f"{FORTUNES} is missing: install Debian's fortunes package")
    pieces = [
        [piece for piece in re.split(separator, text) if re.search(r"\w", piece)]
        for text in texts
        if text.count("\n%\n") >= 200
    ]
    labels = np.repeat(np.arange(len(pieces)), [len(some) for some in pieces])
    return [piece for some in pieces for piece in some], labels


def problems() -> Iterator[Problem]:
    yield from _dense()
    yield from _sparse()


def _sparse() -> Iterator[Problem]:
    sayings, y = fortunes("\n%\n")
    X = TfidfVectorizer().fit_transform(sayings)
    yield Problem("sparse: fortunes, TF-IDF, l2 = 1/n", X, y, 1 / len(y))
    yield Problem("sparse: the same, two classes", X, y % 2)
    yield Problem("sparse: fortunes, word counts", CountVectorizer().fit_transform(sayings), y)
    phrases, y = fortunes(r"[\n,]")
    X = TfidfVectorizer().fit_transform(phrases)
    yield Problem(f"sparse: its {len(y):,} phrases, TF-IDF, l2 = 1/n", X, y, 1 / len(y))
    levels = [2, 3, 5, 8, 12, 20, 50, 100, 300, 2000]
    yield Problem("sparse: one-hot, 200,000 rows, 5 classes", *one_hot(200_000, levels, 5))
    yield Problem("sparse: one-hot, 100,000 rows, 2 classes", *one_hot(100_000, levels, 2), 1e-5)
    yield Problem("sparse: one-hot, 5,000 rows, 3 classes", *one_hot(5000, levels[:7], 3))


def _dense() -> Iterator[Problem]:
    X, y, _, _ = load_mnist()
    yield Problem("MNIST, l2 = 1/60000", X, y, 1 / 60_000)
    yield Problem("MNIST, l2 = 1e-4", X, y)
    yield Problem("pixels, l2 = 1e-6", X, y, 1e-6)
    yield Problem("pixels, l2 = 1e-2", X, y, 1e-2)
    yield Problem("pixels 0..255", 255 * X, y)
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
    blobs, centres = datasets.make_blobs(5000, 20, centers=1000, random_state=0)
    yield Problem("synthetic, 1,000 classes, 5,000 x 20", blobs, centres)
    for name in ("iris", "wine", "digits", "breast_cancer"):
        table, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield Problem(f"table: {name}", table, labels)
        yield Problem(f"table: {name}, scaled", scale(table), labels)
