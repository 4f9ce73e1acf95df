"""Training data in styles that MNIST seldom has, made by code."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..inputs.arrays import Floats, as_images
from ..threads import parallel_map, row_chunks
from .forms import FORMS

_POINTS = 80  # along a digit: under a pixel apart
_BOX, _SIDE = 20, 28  # MNIST's
_DIGITS_PER_CHUNK = 500


def add_other_hands(
    X: ArrayLike, y: ArrayLike, count: int = 6000, seed: int = 0
) -> tuple[NDArray[np.float32], NDArray[np.integer]]:
    """Return the training set with ``count`` synthetic digits after it, as bright as its own.

    They are distorted pen strokes, and include the 1 with a long upstroke, the crossed 7
    and the 9 with a curled tail. ``y`` must hold the digits 0 to 9, as numbers.

    >>> X, y = add_other_hands(np.eye(784)[:2], [0, 1], count=30)
    >>> X.shape, y.shape
    ((32, 784), (32,))
    """
    images, labels = as_images(X), np.asarray(y)
    if labels.shape != images.shape[:1]:
        raise ValueError(f"{len(images)} images need as many labels, not shape {labels.shape}")
    if labels.dtype.kind not in "iuf" or not np.isin(labels, range(10)).all():
        raise ValueError("the labels must be the digits 0 to 9, as numbers: try y.astype(int)")
    drawn, digits = synthetic_digits(count, seed)
    drawn *= images.max(initial=0) or 1
    rows = np.concatenate([images.reshape(-1, _SIDE**2), drawn], dtype=np.float32)
    return rows, np.concatenate([labels.astype(int), digits])


def synthetic_digits(count: int, seed: int = 0) -> tuple[NDArray[np.float32], NDArray[np.integer]]:
    """Draw the digits 0, 1, ..., 9, 0, ... in random forms, framed as MNIST's are.

    >>> X, y = synthetic_digits(12)
    >>> X.shape, y
    ((12, 784), array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1]))
    """
    if count < 0:
        raise ValueError(f"count must be 0 or more, got {count}")
    rng, digits = np.random.default_rng(seed), np.arange(count) % 10
    paths: Floats = np.empty((count, _POINTS, 2))
    for digit, forms in FORMS.items():
        traced = np.array([_traced(form) for form in forms])
        paths[digit::10] = traced[rng.integers(len(forms), size=len(paths[digit::10]))]
    paths, widths = _distorted(paths, rng), rng.uniform(1.7, 3.4, count)
    X = np.empty((count, _SIDE**2), np.float32)

    def draw(part: slice) -> None:
        X[part] = _inked(paths[part], widths[part])

    with parallel_map(X.size * _POINTS) as each:
        each(draw, row_chunks(count, _DIGITS_PER_CHUNK))
    return X, digits


def _traced(form: str) -> Floats:
    """Return evenly spaced points along a form's strokes, with its corners rounded."""
    points, lengths = [], []
    for text in form.split("|"):
        stroke = np.array([[int(pair[0]), int(pair[1])] for pair in text.split()], float)
        for _ in range(3):  # Chaikin's corner cutting
            cuts = np.stack([3 * stroke[:-1] + stroke[1:], stroke[:-1] + 3 * stroke[1:]], axis=1)
            stroke = np.vstack([stroke[0], cuts.reshape(-1, 2) / 4, stroke[-1]])
        points.append(stroke)
        lengths += [0, *np.linalg.norm(np.diff(stroke, axis=0), axis=1)]
    along = np.cumsum(lengths)
    even = (np.arange(_POINTS) + 0.5) * along[-1] / _POINTS
    return np.column_stack([np.interp(even, along, axis) for axis in np.vstack(points).T]) / 9


def _distorted(paths: Floats, rng: np.random.Generator) -> Floats:
    """Bend each path with a few random waves, then stretch, slant and turn it."""
    n = len(paths)
    waves = np.sin(paths @ rng.normal(0, 3, (n, 2, 4)) + rng.uniform(0, 2 * np.pi, (n, 1, 4)))
    bent = paths + waves @ rng.normal(0, 0.04, (n, 4, 2))
    mixing = np.tile(np.eye(2), (n, 1, 1))
    mixing[:, 0, 0] = rng.lognormal(np.log(0.75), 0.22, n)
    mixing[:, 1, 0], mixing[:, 0, 1] = rng.normal(-0.12, 0.16, n), rng.normal(-0.03, 0.08, n)
    return bent @ mixing


def _inked(paths: Floats, widths: Floats) -> Floats:
    """Fit each path into the box, centre it, and put a dab of ink at each of its points."""
    scale = (_BOX - widths) / np.ptp(paths, axis=1).max(axis=1)
    paths = (paths - paths.mean(axis=1, keepdims=True)) * scale[:, None, None] + _SIDE / 2
    spacing = np.median(np.linalg.norm(np.diff(paths, axis=1), axis=2), axis=1)
    sigma = (widths / 2.6).astype(np.float32)[:, None, None, None]
    distance = (paths[..., None].astype(np.float32) - np.arange(_SIDE, dtype=np.float32)) / sigma
    dabs = np.exp(-np.minimum(distance**2, 50) / 2)
    ink = dabs[:, :, 1].transpose(0, 2, 1) @ dabs[:, :, 0]
    # Scaled so that the middle of a stroke is 1, then sharpened to a pen's edge.
    ink = ink.reshape(len(paths), -1) * (spacing / (widths / 2.6 * np.sqrt(2 * np.pi)))[:, None]
    return np.clip(0.5 + 1.5 * (ink - 0.43), 0, 1)
