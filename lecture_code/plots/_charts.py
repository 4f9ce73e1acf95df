"""Lines, bars and histograms."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ._style import COLOURS, MARKERS, WIDTH, legend_above, panel, styled

Series = Mapping[str, ArrayLike]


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
    """Draw named curves over ``x``. The one named ``band`` is wide and pale, to lie under others.

    Other keywords, such as ``yscale``, go to ``ax.set``.
    """
    ax, x = panel(ax, xlabel, ylabel), np.asarray(x)
    for (label, y), marker in zip(curves.items(), cycle(MARKERS)):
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
    """Draw named lists of losses, which may differ in length, on a logarithmic scale."""
    ax = panel(ax, xlabel, ylabel)
    for label, losses in curves.items():
        ax.semilogy(losses, label=label)
    low, high = ax.get_ylim()
    if high < 100 * low:
        ticks = np.outer(10.0 ** np.arange(-12, 7), [1, 2, 3, 5]).ravel()
        ticks = ticks[(low < ticks) & (ticks < high)]
        if len(ticks) > 1:
            ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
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
    """Draw named groups of bars side by side, each bar labelled with its value."""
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
    ax.set_xticks(places, names)
    ax.axhline(0, color="black", linewidth=0.8)
    ax.margins(y=0.15)
    legend_above(ax)
    return ax


@styled
def bar_panels(panels: Series, xlabel: str, fmt: str = "{:.2f}", stacked: bool = False) -> Figure:
    """Draw one bar chart for each named list, in a row or ``stacked`` in a column."""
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
    """Draw a histogram of each named sample, over the same bins."""
    ax = panel(ax, xlabel, ylabel)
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
