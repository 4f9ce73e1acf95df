"""Digits and weights, shown as pictures."""

from collections.abc import Iterable
from math import ceil, isqrt
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from ..features import CELLS
from ._style import COLOURS, SIGNED, WIDTH, styled


def _pictures(rows: ArrayLike) -> NDArray[Any]:
    """Fold each flat row into a square, or the nearest rectangle."""
    array = np.asarray(rows)
    if array.ndim == 3:
        return array
    size = array.shape[-1]
    height = max(h for h in range(1, isqrt(size) + 1) if size % h == 0)
    return array.reshape(-1, height, size // height)


def _show(ax: Axes, picture: NDArray[Any], title: object, **colouring: Any) -> None:
    ax.imshow(picture, **colouring)
    ax.set_title(str(title), fontsize=10)
    ax.set_axis_off()


def _gallery(
    rows: ArrayLike, titles: Iterable[object] | None, columns: int, **colouring: Any
) -> Figure:
    pictures = _pictures(rows)
    columns = min(columns, len(pictures))
    n_rows, side = ceil(len(pictures) / columns), min(WIDTH / columns, 1.9)
    height = n_rows * (0.9 * side + (0.05 if titles is None else 0.25))
    figure = plt.figure(figsize=(side * columns, height))
    names = [""] * len(pictures) if titles is None else titles
    for number, (picture, title) in enumerate(zip(pictures, names, strict=True), 1):
        _show(figure.add_subplot(n_rows, columns, number), picture, title, **colouring)
    return figure


@styled
def digits(
    X: ArrayLike,
    titles: Iterable[object] | None = None,
    columns: int = 10,
    box: tuple[slice, slice] | None = None,
) -> Figure:
    """Show each row of ``X`` as an image, on one grey scale. ``box`` outlines rows and columns."""
    figure = _gallery(X, titles, columns, cmap="gray", vmin=0, vmax=np.max(X))
    if box:
        down, across = box
        for ax in figure.axes:
            corner = (across.start - 0.5, down.start - 0.5)
            size = (across.stop - across.start, down.stop - down.start)
            ax.add_patch(Rectangle(corner, *size, fill=False, color=COLOURS[4], linewidth=2))
    return figure


@styled
def weight_images(
    coef: ArrayLike, titles: Iterable[object] | None = None, label: str = "weight"
) -> Figure:
    """Show each row of ``coef`` as an image, on one colour scale that is white at 0."""
    limit = np.abs(coef).max()
    names = range(np.shape(coef)[0]) if titles is None else titles
    figure = _gallery(coef, names, 5, cmap=SIGNED, vmin=-limit, vmax=limit)
    figure.set_figwidth(min(figure.get_figwidth() + 0.9, 7))
    figure.colorbar(figure.axes[0].images[0], ax=figure.axes, label=label, shrink=0.9, aspect=14)
    return figure


def histogram_weights(coef: ArrayLike, titles: Iterable[object] | None = None) -> Figure:
    """Show weights on gradient histograms: for each class, its 12 directions as 3 x 4 tiles."""
    tiles = np.reshape(coef, (-1, 3, 4, CELLS, CELLS))
    framed = np.pad(tiles, [(0, 0)] * 3 + [(0, 1)] * 2).swapaxes(2, 3)
    return weight_images(framed.reshape(len(tiles), 3 * (CELLS + 1), -1), titles)


@styled
def predictions(X: ArrayLike, probabilities: ArrayLike, y: ArrayLike | None = None) -> Figure:
    """Show each image beside its probabilities. The true label's bar, if given, is hatched."""
    pictures, P = _pictures(X), np.atleast_2d(np.asarray(probabilities))
    columns = min(2, len(P))
    n_rows, classes = ceil(len(P) / columns), np.arange(P.shape[1])
    figure = plt.figure(figsize=(WIDTH, 1.55 * n_rows + 0.7 * (columns == 1)))
    grid = figure.add_gridspec(n_rows, 2 * columns, width_ratios=[1, 1.9] * columns)
    for i, (picture, p) in enumerate(zip(pictures, P, strict=True)):
        ax = figure.add_subplot(grid[2 * i + 1])
        drawn, title = ax.bar(classes, p, color=COLOURS[0]), f"read as {p.argmax()}"
        if y is not None:
            label = np.asarray(y)[i]
            drawn[label].set(facecolor=COLOURS[1], hatch="////", edgecolor="white")
            title = f"{label}, {title}"
        ax.set(xticks=classes, ylim=(0, 1), yticks=[0, 1], ylabel="probability")
        if i >= len(P) - columns:
            ax.set_xlabel("digit")
        _show(figure.add_subplot(grid[2 * i]), picture, title, cmap="gray")
    return figure
