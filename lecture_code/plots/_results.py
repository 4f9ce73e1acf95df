"""Tables and diagrams that judge a model."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from ..calibration import reliability
from ..inputs.labels import Names, match_labels
from ._inputs import Series, as_text
from ._style import MARKERS, SIGNED, WIDTH, legend_above, name_columns, panel, styled


def _write_cells(ax: Axes, values: NDArray[Any], is_dark: NDArray[np.bool_], fmt: str) -> None:
    for (row, column), value in np.ndenumerate(values):
        colour = "white" if is_dark[row, column] else "black"
        text = format(value, fmt).replace("-", "\N{MINUS SIGN}")
        ax.text(column, row, text, ha="center", va="center", fontsize=10, color=colour)


@styled
def confusion_matrix(
    y: ArrayLike, predicted: ArrayLike, ax: Axes | None = None, class_names: Names = None
) -> Axes:
    """Count each pair of true and predicted labels, and shade the errors.

    Parameters
    ----------
    y, predicted : shape (n,)
        The true labels, which give the rows, and the predicted ones.
    ax : Axes, optional
        Where to draw. By default, in a new figure.
    class_names : list of K names, optional
        By default, the labels themselves.

    Examples
    --------
    >>> from lecture_code import plots
    >>> y = ["cat", "cat", "cat", "dog", "dog", "fox"]
    >>> predicted = ["cat", "fox", "fox", "dog", "cat", "fox"]
    >>> ax = plots.confusion_matrix(y, predicted)
    """
    true, guessed = np.asarray(y), np.asarray(predicted)
    if true.ndim != 1 or true.shape != guessed.shape:
        raise ValueError(f"give one label a row in both; got shapes {true.shape}, {guessed.shape}")
    both = np.concatenate([true, guessed])
    names = list(np.unique(both) if class_names is None else class_names)
    classes, names = match_labels(both, len(names), names)
    labels = as_text(names)
    counts = np.zeros((len(labels), len(labels)), int)
    np.add.at(counts, tuple(classes.reshape(2, -1)), 1)
    ax = panel(ax, "predicted label", "true label", (WIDTH, 4.3))
    errors = counts - np.diag(counts.diagonal())
    ax.figure.colorbar(ax.imshow(errors, cmap="Blues"), ax=ax, label="errors")
    if len(labels) <= 16:
        _write_cells(ax, counts, errors > 0.6 * errors.max(), "d")
    name_columns(ax, labels)
    ax.set_yticks(range(len(labels)), labels)
    return ax


@styled
def signed_table(values: ArrayLike, xlabel: str, ylabel: str, ax: Axes | None = None) -> Axes:
    """Print a small matrix, shaded blue above 0 and red below.

    Parameters
    ----------
    values : shape (rows, columns)
        The numbers, shown to two decimal places.
    xlabel, ylabel : str
        The axes' labels.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from lecture_code import plots
    >>> errors = [[0.1, -0.4, 0.3], [-0.9, 0.2, 0.7]]
    >>> ax = plots.signed_table(errors, "class", "example")
    """
    table = np.asarray(values)
    ax = panel(ax, xlabel, ylabel, (WIDTH, 0.8 + 0.4 * len(table)))
    limit = np.abs(table).max()
    ax.imshow(table, cmap=SIGNED, vmin=-limit, vmax=limit, aspect="auto")
    _write_cells(ax, table, np.abs(table) > 0.6 * limit, ".2f")
    ax.set(xticks=range(table.shape[1]), yticks=range(len(table)))
    return ax


@styled
def reliability_diagram(
    probabilities: Series, y: ArrayLike, ax: Axes | None = None, class_names: Names = None
) -> Axes:
    """Draw accuracy against confidence, with standard errors.

    Bins of fewer than 10 rows are too noisy to show, and are left out.

    Parameters
    ----------
    probabilities : shape (n, K), or a dict of them
        One matrix for each model.
    y : shape (n,)
        The true labels.
    ax : Axes, optional
        Where to draw. By default, in a new figure.
    class_names : list of K names, optional
        Needed if ``y`` lacks a class, and does not hold column numbers.

    Examples
    --------
    >>> from lecture_code import SoftmaxRegression, load_mnist, plots
    >>> X, y, X_test, y_test = load_mnist()
    >>> model = SoftmaxRegression().fit(X[:2000], y[:2000])
    >>> ax = plots.reliability_diagram(model.predict_proba(X_test), y_test)
    """
    ax = panel(ax, "confidence", "accuracy", (WIDTH, 4.2))
    ax.plot([0, 1], [0, 1], color="grey", linestyle=":", linewidth=1.2, label="honest")
    models = probabilities if isinstance(probabilities, Mapping) else {"model": probabilities}
    for (label, P), marker in zip(models.items(), cycle(MARKERS)):
        bins = reliability(P, y, class_names=class_names)
        confidence, accuracy, size = (column[bins.size >= 10] for column in bins)
        error = np.sqrt(accuracy * (1 - accuracy) / size)
        ax.errorbar(
            confidence,
            accuracy,
            error,
            marker=marker,
            markersize=5,
            linewidth=1.4,
            capsize=2,
            label=label,
        )
    ax.grid(alpha=0.25)
    legend_above(ax)
    return ax
