"""Lines, bars and histograms."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import ArrayLike

from ..inputs.labels import Names, match_labels
from ._inputs import Series, as_text, named
from ._style import COLOURS, MARKERS, WIDTH, legend_above, name_columns, panel, styled


@styled
def lines(
    x: ArrayLike,
    curves: Series,
    xlabel: str,
    ylabel: str,
    ax: Axes | None = None,
    band: str | None = None,
    **settings: Any,
) -> Axes:
    """Draw one curve, or several, over ``x``.

    Parameters
    ----------
    x : shape (m,)
        The positions along the bottom.
    curves : shape (m,), or a dict of them
        The heights. A dict's keys make the legend.
    xlabel, ylabel : str
        The axes' labels.
    ax : Axes, optional
        Where to draw. By default, in a new figure.
    band : str, optional
        The name of a curve to draw wide and pale, so that others show on top of it.
    **settings
        Passed to ``ax.set``, as in ``yscale="log"``.

    Examples
    --------
    >>> import numpy as np
    >>> from lecture_code import plots, sigmoid
    >>> t = np.linspace(-6, 6, 100)
    >>> curves = {"σ(t)": sigmoid(t), "σ(2t)": sigmoid(2 * t)}
    >>> ax = plots.lines(t, curves, "t", "probability")
    """
    ax, x = panel(ax, xlabel, ylabel), np.asarray(x)
    for (label, y), marker in zip(named(curves).items(), cycle(MARKERS)):
        (line,) = ax.plot(x, y, label=label, marker=marker if len(x) <= 12 else None)
        if label == band:
            line.set(linewidth=9, alpha=0.3)
    ax.set(**settings)
    ax.grid(alpha=0.25)
    legend_above(ax)
    return ax


@styled
def loss_curves(
    curves: Series, xlabel: str = "iteration", ylabel: str = "objective", ax: Axes | None = None
) -> Axes:
    """Draw falling losses on a logarithmic scale.

    Parameters
    ----------
    curves : list of losses, or a dict of them
        The lists may differ in length.
    xlabel, ylabel : str
        The axes' labels.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from lecture_code import gradient_descent, plots
    >>> _, losses = gradient_descent([[-1], [1]], [0, 1], 0.5, steps=30)
    >>> ax = plots.loss_curves(losses)
    """
    ax = panel(ax, xlabel, ylabel)
    for label, losses in named(curves).items():
        ax.semilogy(losses, label=label)
    low, high = ax.get_ylim()
    if high < 100 * low:
        ax.yaxis.set(major_locator=LogLocator(subs=[1, 2, 3, 5]), major_formatter="{x:g}")
        ax.minorticks_off()
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.grid(alpha=0.25)
    legend_above(ax)
    return ax


@styled
def bars(
    groups: Series,
    xlabel: str,
    ylabel: str,
    names: Sequence[str] | None = None,
    fmt: str = "{:.2f}",
    ax: Axes | None = None,
) -> Axes:
    """Draw groups of bars side by side, each bar labelled with its value.

    Parameters
    ----------
    groups : shape (K,), or a dict of them
        The heights. A dict's keys make the legend.
    xlabel, ylabel : str
        The axes' labels.
    names : list of K names, optional
        By default 0, 1, 2 and so on.
    fmt : str
        The format of each bar's value.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from lecture_code import plots, softmax
    >>> groups = {"T = 1": softmax([0, 2, 4]), "T = 2": softmax([0, 1, 2])}
    >>> ax = plots.bars(groups, "class", "probability")
    """
    groups = named(groups)
    ax, width = panel(ax, xlabel, ylabel), 0.8 / len(groups)
    for number, (label, values) in enumerate(groups.items()):
        places = np.arange(np.size(values))
        drawn = ax.bar(
            places + (number + 0.5) * width - 0.4,
            values,
            width,
            label=label,
            color=COLOURS[number % len(COLOURS)],
            hatch=["", "//", ".."][number % 3],
            edgecolor="white",
        )
        ax.bar_label(
            drawn, fmt=lambda v: fmt.format(v).replace("-", "\N{MINUS SIGN}"), fontsize=9, padding=2
        )
    name_columns(ax, as_text(places if names is None else names))
    ax.axhline(0, color="black", linewidth=0.8)
    ax.margins(y=0.15)
    legend_above(ax)
    return ax


@styled
def bar_panels(panels: Series, xlabel: str, fmt: str = "{:.2f}", stacked: bool = False) -> Figure:
    """Draw several bar charts, each on its own scale.

    Parameters
    ----------
    panels : dict of arrays of shape (K,)
        One chart for each. Its key labels its heights.
    xlabel : str
        What the bars stand for.
    fmt : str
        The format of each bar's value.
    stacked : bool
        Put the charts in a column, not a row.

    Examples
    --------
    >>> from lecture_code import plots, softmax
    >>> panels = {"score": [-5, 2, 4], "probability": softmax([-5, 2, 4])}
    >>> figure = plots.bar_panels(panels, "class")
    """
    panels = named(panels)
    n = len(panels)
    shape, height = ((n, 1), 2.1 * n) if stacked else ((1, n), 2.8)
    figure, axes = plt.subplots(*shape, figsize=(WIDTH, height), squeeze=False)
    for ax, (name, values) in zip(axes.flat, panels.items(), strict=True):
        bars({name: values}, xlabel, name, fmt=fmt, ax=ax)
    return figure


@styled
def histograms(
    samples: Series, xlabel: str, ylabel: str = "images", ax: Axes | None = None
) -> Axes:
    """Draw a histogram of each sample, over the same bins.

    Parameters
    ----------
    samples : shape (m,), or a dict of them
        The samples may differ in size.
    xlabel, ylabel : str
        The axes' labels.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from lecture_code import load_mnist, plots
    >>> X, y, _, _ = load_mnist()
    >>> ink = {"1s": X[y == 1].sum(axis=1), "8s": X[y == 8].sum(axis=1)}
    >>> ax = plots.histograms(ink, "total ink")
    """
    ax, samples = panel(ax, xlabel, ylabel), named(samples)
    bins = np.histogram_bin_edges(np.concatenate([np.ravel(s) for s in samples.values()]), 50)
    for (label, values), colour, hatch in zip(samples.items(), cycle(COLOURS), cycle(["", "//"])):
        counts = np.histogram(values, bins)[0]
        ax.stairs(
            counts,
            bins,
            fill=True,
            facecolor=(colour, 0.45),
            edgecolor=colour,
            linewidth=1,
            hatch=hatch,
            label=label,
        )
    legend_above(ax)
    return ax


@styled
def feature_weights(
    coef: ArrayLike, feature_names: Iterable[object], class_names: Names = None, top: int = 8
) -> Figure:
    """Draw each class's largest weights beside their features' names.

    Compare weights only if the features share a scale.

    Parameters
    ----------
    coef : shape (K, d), or (K, d + 1) with intercepts
        A model's ``coef_`` or ``weights_``.
    feature_names : list of d names
        One for each column.
    class_names : list of K names, optional
        By default 0, 1, 2 and so on.
    top : int
        How many weights to show for each class: those farthest from 0.

    Examples
    --------
    >>> from lecture_code import plots
    >>> coef = [[1.5, -0.5, 0.2], [-1.5, 0.5, -0.2]]
    >>> words, classes = ["goal", "vote", "win"], ["sport", "politics"]
    >>> figure = plots.feature_weights(coef, words, classes)
    """
    table, features = np.atleast_2d(np.asarray(coef)), list(feature_names)
    if table.shape[1] == len(features) + 1:
        table = table[:, 1:]  # weights_, whose intercepts belong to no feature
    if table.shape[1] != len(features):
        raise ValueError(f"{table.shape[1]} weights need as many names, not {len(features)}")
    if top < 1:
        raise ValueError(f"top must be 1 or more, got {top}")
    _, titles = match_labels([], len(table), class_names)
    columns, top = min(2, len(table)), min(top, len(features))
    n_rows, limit = ceil(len(table) / columns), 1.05 * np.abs(table).max() or 1
    figure = plt.figure(figsize=(WIDTH, n_rows * (0.9 + 0.2 * top)))
    for number, (weights, title) in enumerate(zip(table, as_text(titles), strict=True), 1):
        chosen = np.argsort(-np.abs(weights), kind="stable")[:top]
        chosen = chosen[np.argsort(weights[chosen])]
        ax = figure.add_subplot(n_rows, columns, number)
        ax.barh(range(top), weights[chosen], color=np.where(weights[chosen] > 0, *COLOURS[:2]))
        ax.set_yticks(range(top), as_text(features[j] for j in chosen), fontsize=9)
        ax.axvline(0, color="black", linewidth=0.8)
        ax.set(title=title, xlim=(-limit, limit), xlabel="weight")
    return figure
