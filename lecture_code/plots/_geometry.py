"""Models and descents drawn over the plane."""

from collections.abc import Callable
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..functions import aug, sigmoid
from ..inputs.arrays import Floats
from ..inputs.labels import Names, match_labels
from ._inputs import Series, as_text, named
from ._style import COLOURS, MARKERS, WIDTH, legend_above, panel, styled


@styled
def sigmoid_over_data(
    w: ArrayLike, x: ArrayLike, y: ArrayLike, xlabel: str, ylabel: str, ax: Axes | None = None
) -> Axes:
    """Draw two classes against one feature, under a model's sigmoid.

    Parameters
    ----------
    w : shape (2,)
        The intercept and the weight, for the second class.
    x, y : shape (n,)
        The feature, and labels of two kinds.
    xlabel, ylabel : str
        The axes' labels.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from lecture_code import plots
    >>> hours, passed = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    >>> ax = plots.sigmoid_over_data([-4, 1.2], hours, passed, "hours", "p")
    """
    ax, x, y, w = panel(ax, xlabel, ylabel), np.ravel(x), np.asarray(y), np.asarray(w)
    y, _ = match_labels(y, 2, scores=np.outer(w[0] + w[1] * x, [0, 1]))
    heights = y + np.random.default_rng(0).uniform(-0.04, 0.04, len(x))
    for k in (0, 1):
        ax.scatter(
            x[y == k], heights[y == k], s=14, alpha=0.6, color=COLOURS[1 - k], marker=MARKERS[k]
        )
    grid = np.linspace(x.min(), x.max(), 200)
    ax.plot(grid, sigmoid(w[0] + w[1] * grid), color="black", label="model")
    if w[1]:
        ax.axvline(-w[0] / w[1], color="grey", linestyle="--", label="threshold")
    legend_above(ax)
    return ax


@styled
def decision_regions(
    W: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    class_names: Names = None,
    feature_names: Names = None,
    ax: Axes | None = None,
) -> Axes:
    """Shade the plane by the class with the top score, under the data.

    Parameters
    ----------
    W : shape (K, 3)
        The weights, intercepts first.
    X : shape (n, 2)
        The points.
    y : shape (n,)
        Their labels.
    class_names : list of K names, optional
        By default, the labels themselves.
    feature_names : two names, optional
        The axes' labels. By default, a DataFrame's columns.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from lecture_code import SoftmaxRegression, plots
    >>> X, y = [[0, 0], [1, 2], [4, 1], [3, 4]], ["a", "a", "b", "c"]
    >>> W = SoftmaxRegression(l2=0.1).fit(X, y).weights_
    >>> ax = plots.decision_regions(W, X, y)
    """
    if feature_names is None:
        feature_names = getattr(X, "columns", ["first feature", "second feature"])
    X, W = np.asarray(X, float), np.asarray(W)
    if X.shape[1:] != (2,) or W.shape[1:] != (3,):
        raise ValueError(f"X must be (n, 2) and W, or weights_, (K, 3); got {X.shape}, {W.shape}")
    classes, names = match_labels(y, len(W), class_names, aug(X) @ W.T)
    xlabel, ylabel, *_ = as_text(feature_names)
    ax = panel(ax, xlabel, ylabel, (WIDTH, 4.2))
    u, v = _grid_around(X, margin=0.08, steps=500)
    scores = np.dstack([u, v]) @ W[:, 1:].T + W[:, 0]
    for k, (name, colour, marker) in enumerate(zip(as_text(names), cycle(COLOURS), cycle(MARKERS))):
        lead = scores[..., k] - np.delete(scores, k, axis=2).max(axis=2)
        ax.contourf(u, v, lead, levels=[0, 1e300], colors=colour, alpha=0.16)
        ax.contour(u, v, lead, levels=[0], colors="black", linewidths=0.8)
        across, up = X[classes == k].T
        ax.scatter(across, up, s=20, color=colour, marker=marker, label=name, zorder=2)
    legend_above(ax)
    return ax


@styled
def descent_paths(
    f: Callable[[Floats], float],
    paths: Series,
    xlabel: str,
    ylabel: str,
    ax: Axes | None = None,
) -> Axes:
    """Draw paths over the contours of a function of two weights.

    Parameters
    ----------
    f : function
        Takes an array of shape (2,), and returns a number.
    paths : shape (steps, 2), or a dict of them
        The points visited.
    xlabel, ylabel : str
        The axes' labels.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from lecture_code import plots
    >>> path = [(0.8**t, (-0.7) ** t) for t in range(12)]
    >>> ax = plots.descent_paths(lambda w: w**2 @ [1, 8.5], path, "u", "v")
    """
    ax, paths = panel(ax, xlabel, ylabel, (WIDTH, 4.2)), named(paths)
    points = np.vstack([*paths.values()])
    u, v = _grid_around(points, margin=0.25, steps=70)
    heights = np.apply_along_axis(f, 2, np.dstack([u, v]))
    levels = heights.min() + np.ptp(heights) * np.geomspace(0.001, 1, 12)
    ax.contour(u, v, heights, levels, colors="#bbbbbb", linewidths=0.8)
    for (label, path), marker in zip(paths.items(), cycle(MARKERS)):
        ax.plot(*np.transpose(path), marker=marker, markersize=4, linewidth=1.3, label=label)
    ax.annotate("start", tuple(points[0]), xytext=(7, -4), textcoords="offset points")
    legend_above(ax)
    return ax


def _grid_around(points: Floats, margin: float, steps: int) -> tuple[Floats, ...]:
    extra = margin * np.ptp(points, axis=0)
    return np.meshgrid(*np.linspace(points.min(0) - extra, points.max(0) + extra, steps).T)
