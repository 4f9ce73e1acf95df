"""The model's path from an image to its probabilities, and the gradient's path back."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from numpy.typing import ArrayLike

from ..functions import aug, softmax
from ..inputs.arrays import Floats
from ..loss import loss_and_gradient
from ._images import as_pictures
from ._style import COLOURS, SIGNED, WIDTH, styled

# In inches, from the top left corner.
_SIDE, _GAP, _MARGIN, _TITLE, _ROW = 1.3, 1.15, 0.1, 0.3, 2.05
_FORWARD, _BACK = "#333333", COLOURS[1]


@styled
def model_diagram(x: ArrayLike, W: ArrayLike, y: int | None = None) -> Figure:
    """Follow one image to its scores and probabilities, and the gradient back.

    Parameters
    ----------
    x : shape (d,)
        The image's pixels.
    W : shape (K, d + 1)
        The weights, intercepts first.
    y : int, optional
        The true class. With it, a second row goes from the loss to the gradient.

    Examples
    --------
    >>> from lecture_code import gradient_descent, load_mnist, plots
    >>> X, y, _, _ = load_mnist()
    >>> W, _ = gradient_descent(X[:500], y[:500], 0.5, steps=10)
    >>> figure = plots.model_diagram(X[0], W, y[0])
    """
    x, W = np.ravel(x), np.asarray(W)
    loss, gradient = loss_and_gradient(W, [x], [y or 0])
    z = W @ aug(x)
    p = softmax(z)
    figure = plt.figure(figsize=(WIDTH, _ROW * (1 if y is None else 2) - 0.15), layout="none")

    _picture(_box(figure, 0, 0, r"image $\vec{x}$"), x, cmap="gray")
    _bars(_box(figure, 0, 1, r"scores $\vec{z}$"), z)
    _bars(_box(figure, 0, 2, r"probabilities $\vec{p}$"), p).set_ylim(0, 1)
    _across(figure, 0, 0, r"$W\,\mathrm{Aug}(\vec{x})$")
    _across(figure, 0, 1, "softmax")
    if y is None:
        return figure

    ax = _box(figure, 1, 2, "")
    ax.text(0.5, 0.5, f"loss\n$-\\ln p_{{{y}}}$\n= {loss:.2f}", ha="center", va="center", size=13)
    ax.set_axis_off()
    middle = _MARGIN + 2 * (_SIDE + _GAP) + _SIDE / 2
    _arrow(figure, (middle, _ROW - 0.15), (middle, _ROW + 0.5), _FORWARD)
    _bars(_box(figure, 1, 1, "errors"), p - (np.arange(len(p)) == y)).set_ylim(-1, 1)
    row, limit = gradient[y, 1:], np.abs(gradient[y, 1:]).max()
    ax = _box(figure, 1, 0, rf"gradient for $\vec{{w}}_{{{y}}}$")
    _picture(ax, row, cmap=SIGNED, vmin=-limit, vmax=limit)
    _across(figure, 1, 1, rf"$p_k - \mathbf{{1}}[k = {y}]$")
    _across(figure, 1, 0, r"$\times\ \mathrm{Aug}(\vec{x})$")
    return figure


def _share(figure: Figure, across: float, down: float) -> tuple[float, float]:
    width, height = figure.get_size_inches()
    return across / width, 1 - down / height


def _box(figure: Figure, row: int, column: int, title: str) -> Axes:
    left, top = _MARGIN + column * (_SIDE + _GAP), _TITLE + row * _ROW
    size = _SIDE / figure.get_size_inches()
    ax = figure.add_axes((*_share(figure, left, top + _SIDE), size[0], size[1]))
    ax.set(title=title, xticks=[], yticks=[])
    return ax


def _picture(ax: Axes, pixels: Floats, **colouring: Any) -> None:
    ax.imshow(as_pictures(pixels)[0], **colouring)
    ax.spines[:].set(visible=True, color="#bbbbbb")


def _bars(ax: Axes, values: Floats) -> Axes:
    ax.bar(range(len(values)), values, color=np.where(values >= 0, *COLOURS[:2]))
    ax.axhline(0, color="black", linewidth=0.8)
    ax.set_xticks(range(len(values)) if len(values) <= 10 else [])
    ax.tick_params(length=0, labelsize=10)
    ax.spines[:].set(visible=True, color="#bbbbbb")
    return ax


def _across(figure: Figure, row: int, gap: int, label: str) -> None:
    """Draw a labelled arrow in one of the gaps: forward in the first row, back in the second."""
    left, down = _MARGIN + _SIDE + gap * (_SIDE + _GAP), _TITLE + row * _ROW + _SIDE / 2
    ends = [(left + 0.08, down), (left + _GAP - 0.08, down)]
    start, end = ends[::-1] if row else ends
    _arrow(figure, start, end, _BACK if row else _FORWARD)
    figure.text(*_share(figure, left + _GAP / 2, down - 0.14), label, ha="center")


def _arrow(
    figure: Figure, start: tuple[float, float], end: tuple[float, float], colour: str
) -> None:
    ends = _share(figure, *start), _share(figure, *end)
    style: dict[str, Any] = {
        "arrowstyle": "-|>",
        "mutation_scale": 16,
        "linewidth": 2,
        "color": colour,
    }
    figure.add_artist(FancyArrowPatch(*ends, transform=figure.transFigure, **style))
