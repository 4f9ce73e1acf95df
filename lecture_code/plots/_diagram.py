"""The model's path from an image to its probabilities, and the gradient's path back."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..functions import aug, softmax
from ..inputs.arrays import Floats
from ..loss import loss_and_gradient
from ._images import as_pictures
from ._style import COLOURS, SIGNED, WIDTH, styled

# The space between two panels, in panels' widths.
_GAP = 0.9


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
    x = np.ravel(x)
    W = np.asarray(W)
    loss, gradient = loss_and_gradient(W, [x], [y or 0])
    z = W @ aug(x)
    p = softmax(z)
    rows = 1 if y is None else 2
    figure = plt.figure(figsize=(WIDTH, 2 * rows), layout="none")
    figure.subplots_adjust(left=0.02, right=0.98, wspace=_GAP, hspace=0.5)
    axes = figure.subplots(rows, 3).ravel()
    for ax in axes:
        ax.set(box_aspect=1, xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color="#bbbbbb")

    _picture(axes[0], r"image $\vec{x}$", x, cmap="gray")
    _bars(axes[1], r"scores $\vec{z}$", z)
    _bars(axes[2], r"probabilities $\vec{p}$", p, ylim=(0, 1))
    _across(axes[0], r"$W\,\mathrm{Aug}(\vec{x})$")
    _across(axes[1], "softmax")
    if y is None:
        return figure

    words = f"loss\n$-\\ln p_{{{y}}}$\n= {loss:.2f}"
    axes[5].text(0.5, 0.5, words, ha="center", va="center", size=13)
    axes[5].set_axis_off()
    _arrow(axes[5], (0.5, 1.3), (0.5, 0.85))
    _bars(axes[4], "errors", p - np.eye(len(p))[y], ylim=(-1, 1))
    title = rf"gradient for $\vec{{w}}_{{{y}}}$"
    _picture(axes[3], title, gradient[y, 1:], cmap=SIGNED, norm=CenteredNorm())
    _across(axes[4], rf"$p_k - \mathbf{{1}}[k = {y}]$", "<|-", COLOURS[1])
    _across(axes[3], r"$\times\ \mathrm{Aug}(\vec{x})$", "<|-", COLOURS[1])
    return figure


def _picture(ax: Axes, title: str, pixels: Floats, **colouring: Any) -> None:
    ax.imshow(as_pictures(pixels)[0], **colouring)
    ax.set_title(title)


def _bars(ax: Axes, title: str, values: Floats, **settings: Any) -> None:
    places = range(len(values))
    ax.bar(places, values, color=np.where(values >= 0, *COLOURS[:2]))
    ax.axhline(0, color="black", linewidth=0.8)
    ax.set(title=title, xticks=places if len(values) <= 10 else [], **settings)
    ax.tick_params(length=0, labelsize=10)


def _across(ax: Axes, label: str, *style: str) -> None:
    """Draw a labelled arrow in the gap to the right of a panel."""
    _arrow(ax, (1.05, 0.5), (0.95 + _GAP, 0.5), *style)
    ax.text(1 + _GAP / 2, 0.6, label, ha="center", transform=ax.transAxes)


def _arrow(ax: Axes, start: Any, end: Any, head: str = "-|>", colour: str = "#333333") -> None:
    style = {"arrowstyle": head, "linewidth": 2, "color": colour}
    ax.annotate("", end, start, "axes fraction", arrowprops=style, size=16)
