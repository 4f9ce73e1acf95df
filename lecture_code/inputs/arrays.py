"""Turning what users pass into arrays, or saying why that cannot be done."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


def refuse_masks(*arrays: object) -> None:
    # The attribute comes first, since loading np.ma is slow.
    if any(hasattr(array, "recordmask") and np.ma.is_masked(array) for array in arrays):
        raise ValueError(
            "the input is a masked array, whose mask would be lost. Fill or drop the masked "
            "values. To mask a class, give it the score -inf: z.astype(float).filled(-np.inf)"
        )


def as_floats(values: ArrayLike) -> Floats:
    """Keep float32 and float64 as they are; make other real numbers float64."""
    refuse_masks(values)
    array = np.asarray(values)
    if array.dtype.kind not in "biufO":
        raise ValueError(f"expected real numbers, got values of type {array.dtype}")
    if array.dtype != np.float32:
        array = array.astype(np.float64, copy=False)
    return array


def as_labels(y: ArrayLike, shape: tuple[int, ...] | None = None) -> NDArray[Any]:
    """Check that ``y`` is a list of labels: one for each row of scores of this ``shape``."""
    refuse_masks(y)
    labels = np.asarray(y)
    refuse_distributions(labels)
    if shape is not None and (len(shape) != 2 or shape[0] == 0):
        raise ValueError(f"the scores must have shape (n, K) with n >= 1, not {shape}")
    n = shape[0] if shape else labels.size
    if labels.shape != (n,):
        raise ValueError(f"{n} rows need as many labels, not shape {labels.shape}")
    if (labels != labels).any():
        raise ValueError("the labels contain NaN")
    return labels


def as_columns(y: ArrayLike, shape: tuple[int, ...]) -> Integers:
    """Check that ``y`` names one column for each row of a matrix of this shape."""
    labels = as_labels(y, shape)
    allowed = f"labels must be column numbers from 0 to {shape[1] - 1}"
    if labels.dtype.kind not in "biuf":
        raise ValueError(f"{allowed}, not values of type {labels.dtype}")
    is_column = (labels >= 0) & (labels < shape[1]) & (labels == np.floor(labels))
    if not is_column.all():
        raise ValueError(f"{allowed}; got {labels[~is_column][0]}")
    return labels.astype(np.intp, copy=False)


def as_images(X: ArrayLike) -> NDArray[Any]:
    """View rows of 784 pixels, or any stack of 28 x 28 images, as shape (n, 28, 28)."""
    refuse_masks(X)
    rows = np.asarray(X)
    if tuple(side for side in rows.shape[1:] if side != 1) not in ((28 * 28,), (28, 28)):
        raise ValueError(
            f"expected shape (n, 784) or (n, 28, 28), one image after another; got {rows.shape}. "
            "For a single image, use X.reshape(1, 784)."
        )
    return rows.reshape(-1, 28, 28)


def are_distributions(table: Floats) -> bool:
    """Is every row of this matrix a list of probabilities, to three decimal places?"""
    if table.ndim != 2 or table.size == 0 or table[0].min() < 0:  # scores mostly end here
        return False
    return bool(table.min() >= 0 and np.allclose(table.sum(axis=1), 1, atol=1e-3))


def refuse_distributions(y: ArrayLike) -> None:
    labels = np.asarray(y)
    is_table = labels.ndim == 2 and labels.shape[1] > 1 and labels.dtype.kind in "biuf"
    if not (is_table and are_distributions(labels)):
        return
    if np.isin(labels, (0, 1)).all():
        raise ValueError(
            f"y looks like one-hot labels, of shape {labels.shape}. Give one label for each "
            "row: np.argmax(y, axis=1)"
        )
    raise ValueError(
        "y holds rows of probabilities. Soft labels are not taken: give one label a row"
    )
