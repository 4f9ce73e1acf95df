"""Digits and weights, shown as pictures."""

from collections.abc import Iterable
from math import ceil, isqrt
from textwrap import fill
from typing import TYPE_CHECKING, Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from ..features import SIDE, as_tiles
from ..inputs.arrays import as_floats
from ..inputs.labels import Names, log_probabilities, match_labels
from ._inputs import as_text
from ._style import COLOURS, SIGNED, WIDTH, name_columns, styled

if TYPE_CHECKING:
    from ..digits.pictures import FoundDigits


def _is_square(size: int) -> bool:
    return isqrt(size) ** 2 == size


def as_pictures(images: ArrayLike) -> NDArray[Any]:
    """Return a stack of shape (n, height, width), or refuse a shape with two meanings."""
    array = np.atleast_2d(images)
    if array.ndim > 2 and array.shape[-1] == 1:  # one channel, last
        array = array[..., 0]
    elif array.ndim == 4 and array.shape[1] == 1:  # one channel, first
        array = array[:, 0]
    height, width = array.shape[-2:]
    is_colour = width in (3, 4) and height > 4
    if array.ndim == 3 and array.size and not is_colour:
        return array
    if array.ndim == 2 and array.size:
        could_be_one = max(height, width) < 2 * min(height, width) and width != SIDE**2
        if could_be_one and not _is_square(width):
            return array[None]
        if _is_square(width) and not could_be_one:
            return array.reshape(height, isqrt(width), -1)
    raise ValueError(
        f"cannot tell what images the shape {np.shape(images)} holds. Give grey images as a "
        "stack of shape (n, height, width). For one image, that is image[None]"
    )


def _show(ax: Axes, picture: NDArray[Any], title: object, **colouring: Any) -> None:
    ax.imshow(picture, **colouring)
    ax.set_title(str(title), fontsize=10)
    ax.set_axis_off()


def _gallery(pictures: NDArray[Any], titles: Names, columns: int, **colouring: Any) -> Figure:
    columns = min(columns, len(pictures))
    n_rows, side = ceil(len(pictures) / columns), min(WIDTH / columns, 1.9)
    names = [""] * len(pictures) if titles is None else as_text(titles)
    title_lines = max((len(name.splitlines()) for name in names), default=0)
    height = n_rows * (0.9 * side + 0.05 + 0.2 * title_lines)
    figure = plt.figure(figsize=(side * columns, height))
    for number, (picture, title) in enumerate(zip(pictures, names, strict=True), 1):
        _show(figure.add_subplot(n_rows, columns, number), picture, title, **colouring)
    return figure


@styled
def digits(
    X: ArrayLike,
    titles: Names = None,
    columns: int = 10,
    box: tuple[slice, slice] | None = None,
) -> Figure:
    """Show images side by side, on one grey scale.

    Parameters
    ----------
    X : shape (n, 784) or (n, height, width), or one image
        Grey values. Flat rows are folded into squares. A shape that could be either rows
        or one image, such as (64, 64), raises ``ValueError``.
    titles : list, optional
        One for each image.
    columns : int
        The most images in a row.
    box : two slices, optional
        Rows and columns to outline in each image.

    Examples
    --------
    >>> from lecture_code import load_mnist, plots
    >>> X, y, _, _ = load_mnist()
    >>> figure = plots.digits(X[:10], y[:10])
    """
    pictures = as_pictures(X)
    figure = _gallery(pictures, titles, columns, cmap="gray", vmin=0, vmax=pictures.max())
    if box:
        down, across = box
        corner = (across.start - 0.5, down.start - 0.5)
        size = (across.stop - across.start, down.stop - down.start)
        for ax in figure.axes:
            ax.add_patch(Rectangle(corner, *size, fill=False, color=COLOURS[4], linewidth=2))
    return figure


@styled
def found_digits(found: "FoundDigits", answers: Iterable[object]) -> Figure:
    """Show a picture with a box and an answer on each digit, so that a miss is easy to see.

    A mark that could not be read gets a dashed box and a question mark.

    Parameters
    ----------
    found : FoundDigits
        What ``find_digits`` returned.
    answers : list
        One for each digit, as from ``predict(found.X)``.

    Examples
    --------
    >>> from PIL import Image
    >>> from lecture_code import find_digits, plots
    >>> page = Image.new("L", (400, 300), "white")
    >>> page.paste(0, (50, 40, 56, 140))
    >>> figure = plots.found_digits(find_digits(page), [1])
    """
    image = found.image
    figure, ax = plt.subplots(figsize=np.multiply(image.size, WIDTH / max(image.size)))
    _show(ax, np.asarray(image), "")
    labelled = [*zip(found.boxes, as_text(answers), strict=True), *((b, "?") for b in found.unread)]
    for (left, top, right, bottom), answer in labelled:
        colour, dashes = (COLOURS[1], "--") if answer == "?" else (COLOURS[0], "-")
        size = right - left, bottom - top
        ax.add_patch(Rectangle((left, top), *size, fill=False, color=colour, linestyle=dashes))
        tag = {"color": colour, "pad": 1}
        ax.text(left, top, answer, color="white", ha="right", va="bottom", bbox=tag)
    return figure


@styled
def weight_images(coef: ArrayLike, titles: Names = None, label: str = "weight") -> Figure:
    """Show weights as images, on one colour scale that is white at 0.

    Parameters
    ----------
    coef : shape (K, 784) or (K, height, width), or one image
        A model's ``coef_``. From ``weights_``, the intercepts are dropped.
    titles : list, optional
        One for each image.
    label : str
        The colour bar's label.

    Examples
    --------
    >>> from lecture_code import SoftmaxRegression, load_mnist, plots
    >>> X, y, X_test, y_test = load_mnist()
    >>> model = SoftmaxRegression(l2=0.1).fit(X[:2000], y[:2000])
    >>> figure = plots.weight_images(model.coef_)
    """
    weights = np.asarray(coef)
    if weights.ndim < 3 and weights.shape[-1] > 4 and _is_square(weights.shape[-1] - 1):
        weights = weights[..., 1:]  # weights_, whose intercepts are no pixels
    pictures = as_pictures(weights)
    names = range(len(pictures)) if titles is None and len(pictures) > 1 else titles
    figure = _gallery(pictures, names, 5, cmap=SIGNED, norm=CenteredNorm(0, abs(pictures).max()))
    figure.set_figwidth(min(figure.get_figwidth() + 0.9, 7))
    figure.colorbar(figure.axes[0].images[0], ax=figure.axes, label=label, shrink=0.9, aspect=14)
    return figure


def histogram_weights(coef: ArrayLike, titles: Names = None) -> Figure:
    """Show weights on gradient histograms: each class's 12 directions as 3 x 4 tiles.

    Parameters
    ----------
    coef : shape (K, 588), or (K, 589) with intercepts
        The weights of the last step of ``digit_classifier``.
    titles : list, optional
        One for each class.

    Examples
    --------
    >>> from lecture_code import digit_classifier, load_mnist, plots
    >>> X, y, _, _ = load_mnist()
    >>> classifier = digit_classifier(l2=1e-3).fit(X[:2000], y[:2000])
    >>> figure = plots.histogram_weights(classifier[-1].coef_)
    """
    return weight_images(as_tiles(coef), titles)


@styled
def predictions(
    X: ArrayLike, probabilities: ArrayLike, y: ArrayLike | None = None, class_names: Names = None
) -> Figure:
    """Show each image beside its probabilities.

    Parameters
    ----------
    X : shape (n, 784) or (n, height, width)
        The images.
    probabilities : shape (n, K)
        As from ``predict_proba``.
    y : shape (n,), optional
        The true labels, whose bars are hatched.
    class_names : list of K names, optional
        By default, the labels themselves.

    Examples
    --------
    >>> from lecture_code import SoftmaxRegression, load_mnist, plots
    >>> X, y, X_test, y_test = load_mnist()
    >>> model = SoftmaxRegression().fit(X[:2000], y[:2000])
    >>> P = model.predict_proba(X_test[7:9])
    >>> figure = plots.predictions(X_test[7:9], P, y_test[7:9])
    """
    pictures = as_pictures(X)
    P = np.atleast_2d(as_floats(probabilities))
    if y is None:
        true, classes = match_labels([], P.shape[1], class_names)
    else:
        true, classes = match_labels(np.ravel(y), P.shape[1], class_names, log_probabilities(P))
    names = as_text(classes)
    columns, longest = min(2, len(P)), max(map(len, names))
    n_rows, row_height = ceil(len(P) / columns), 1.55 + 0.08 * longest * (longest > 2)
    figure = plt.figure(figsize=(WIDTH, row_height * n_rows + 0.7 * (columns == 1)))
    grid = figure.add_gridspec(n_rows, 2 * columns, width_ratios=[1, 1.9] * columns)
    for i, (picture, p) in enumerate(zip(pictures, P, strict=True)):
        ax = figure.add_subplot(grid[2 * i + 1])
        drawn, title = ax.bar(range(len(p)), p, color=COLOURS[0]), f"read as {names[p.argmax()]}"
        if y is not None:
            drawn[true[i]].set(facecolor=COLOURS[1], hatch="////", edgecolor="white")
            title = f"{names[true[i]]}, {title}"
        ax.set(ylim=(0, 1), yticks=[0, 1], ylabel="probability")
        name_columns(ax, names)
        if i >= len(P) - columns:
            ax.set_xlabel("digit" if names == list("0123456789") else "class")
        if longest > 2:  # the picture is too narrow for it
            ax.set_title(fill(title, 24), fontsize=10)
            title = ""
        _show(figure.add_subplot(grid[2 * i]), picture, title, cmap="gray")
    return figure
