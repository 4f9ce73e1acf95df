"""Features of 28 x 28 images that a linear model can use better than pixels."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .inputs.arrays import Floats, as_floats, as_images
from .threads import parallel_map, row_chunks

SIDE = 28
DIRECTIONS = 12
CELLS = 7
CELL_SIGMA = 2.0
#: The rows and columns of the patch that ``lower_left_ink`` reads.
LOWER_LEFT = (slice(15, 20), slice(8, 14))
_IMAGES_PER_CHUNK = 128


def deskew(X: ArrayLike) -> Floats:
    """Make each digit upright, with its centre of mass in the middle.

    Maps (n, 784) to (n, 784) and learns nothing. A blank image stays blank.

    >>> slanted = np.eye(28).reshape(1, 784)
    >>> upright = deskew(slanted).reshape(28, 28)
    >>> np.flatnonzero(upright.sum(axis=0) > 0.01)
    array([13, 14])
    """
    return _map_images(_deskew, X, SIDE * SIDE)


def deskew_at_full_brightness(X: ArrayLike) -> Floats:
    """Scale each image so that its brightest pixel is 1, and deskew it.

    Dark ink on light paper is inverted first, to be like MNIST's.
    The result is float16, which is ample for pixels and takes half the memory.

    >>> dim = np.eye(28).reshape(1, 784)
    >>> upright = deskew_at_full_brightness(dim)
    >>> np.array_equal(upright, deskew_at_full_brightness(255 * dim))
    True
    """

    def transform(images: Floats) -> Floats:
        return _deskew(_at_full_brightness(_light_on_dark(images)).astype(np.float32, copy=False))

    return _map_images(transform, X, SIDE * SIDE, np.float16)


def gradient_histograms(X: ArrayLike) -> Floats:
    """Measure how much edge faces each of 12 directions near each of 7 x 7 places.

    Maps (n, 784) to (n, 588) and learns nothing. A row reshapes to (direction, cell
    row, cell column). Direction k is 30k degrees clockwise from pointing right.

    >>> gradient_histograms(np.zeros((2, 784))).shape
    (2, 588)
    """
    return _map_images(_histograms, X, DIRECTIONS * CELLS * CELLS)


def lower_left_ink(X: ArrayLike) -> Floats:
    """Return the mean pixel in a patch that an 8 crosses and a 3 leaves open.

    >>> lower_left_ink(np.ones((2, 784)))
    array([1., 1.])
    """
    return as_floats(as_images(X)[:, *LOWER_LEFT]).mean(axis=(1, 2))


def centre_and_slant(images: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the mean row, mean column and slant of the ink in each (28, 28) image."""
    position = np.arange(SIDE, dtype=images.dtype)
    ink_by_row, ink_by_column = images.sum(axis=2), images.sum(axis=1)
    total = ink_by_row.sum(axis=1)
    total[total == 0] = 1
    row, column = ink_by_row @ position / total, ink_by_column @ position / total
    down, across = position - row[:, None], position - column[:, None]
    variance = np.einsum("nr,nr,nr->n", ink_by_row, down, down) / total
    covariance = np.einsum("nr,nrc,nc->n", down, images, across, optimize=True) / total
    # Ink that lies in one row has no slant.
    return row, column, covariance / np.where(variance > 1e-3, variance, np.inf)


def edge_strengths(images: Floats) -> Floats:
    """Split each pixel's gradient between its two nearest directions: (n, 12, 28, 28)."""
    padded = np.pad(images, ((0, 0), (1, 1), (1, 1)))
    down = (padded[:, 2:, 1:-1] - padded[:, :-2, 1:-1]).ravel()
    across = (padded[:, 1:-1, 2:] - padded[:, 1:-1, :-2]).ravel()
    squared_length = down * down + across * across
    edge = np.flatnonzero(squared_length > 0)
    length = np.sqrt(squared_length[edge])
    direction = np.arctan2(down[edge], across[edge]) * (DIRECTIONS / (2 * np.pi))
    below = np.floor(direction)
    share = length * (direction - below)
    image, pixel = np.divmod(edge, SIDE * SIDE)
    lower = below.astype(np.intp)  # from -6 to 6: a negative index wraps round the circle
    strengths = np.zeros((len(images), DIRECTIONS, SIDE * SIDE), dtype=images.dtype)
    strengths[image, lower, pixel] = length - share
    strengths[image, lower + 1, pixel] = share
    return strengths.reshape(-1, DIRECTIONS, SIDE, SIDE)


def as_tiles(coef: ArrayLike) -> Floats:
    """Lay each row of weights on gradient histograms out as a picture of 3 x 4 directions."""
    tiles = np.asarray(coef)[..., -DIRECTIONS * CELLS**2 :].reshape(-1, 3, 4, CELLS, CELLS)
    framed = np.pad(tiles, [(0, 0)] * 3 + [(0, 1)] * 2).swapaxes(2, 3)
    return framed.reshape(len(tiles), 3 * (CELLS + 1), -1)


def _at_full_brightness(images: Floats) -> Floats:
    peaks = images.max(axis=(1, 2), keepdims=True)
    return images / np.where(peaks > 0, peaks, 1)


def _light_on_dark(images: Floats) -> Floats:
    """Invert each image whose border is light along three quarters of its length."""
    lightest = images.max(axis=(1, 2))[:, None]
    darkest = images.min(axis=(1, 2))[:, None]
    border = np.hstack([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]])
    on_paper = np.mean(border > (lightest + darkest) / 2, axis=1) > 3 / 4
    if not on_paper.any():
        return images
    return np.where(on_paper[:, None, None], lightest[..., None] - images, images)


def _histograms(images: Floats) -> Floats:
    centres = (np.arange(CELLS) + 0.5) * SIDE / CELLS - 0.5
    distance = (np.arange(SIDE) - centres[:, None]) / CELL_SIGMA
    window = np.exp(-(distance**2) / 2) / (CELL_SIGMA * np.sqrt(2 * np.pi))
    # Far tails would multiply to subnormal numbers, which are slow.
    window = np.where(window > 1e-9, window, 0).astype(images.dtype)
    pooled = window @ (edge_strengths(images) @ window.T.copy())
    return np.sqrt(pooled)


def _deskew(images: Floats) -> Floats:
    if images.min() < 0:
        raise ValueError("deskew weighs pixels as ink, so they must not be negative")
    row, column, slant = centre_and_slant(images)
    offset = np.arange(SIDE, dtype=images.dtype) - (SIDE - 1) / 2
    # A shear moves whole rows, so bilinear sampling takes two passes along one axis each.
    source_rows = row[:, None] + offset
    centred = np.maximum(0, 1 - np.abs(source_rows[..., None] - offset + offset[0])) @ images
    return _slide_rows(centred, column[:, None] + slant[:, None] * offset + offset[0])


def _slide_rows(images: Floats, start: Floats) -> Floats:
    """Read each row from its own fractional ``start``, with zeros outside the image."""
    start = np.clip(start, -SIDE, SIDE).ravel()
    whole = np.floor(start)
    padded = np.pad(images.reshape(-1, SIDE), ((0, 0), (SIDE, SIDE + 1)))
    windows = np.lib.stride_tricks.sliding_window_view(padded, SIDE + 1, axis=1)
    rows = windows[np.arange(len(padded)), whole.astype(np.intp) + SIDE]
    fraction = (start - whole)[:, None]
    return (1 - fraction) * rows[:, :-1] + fraction * rows[:, 1:]


def _map_images(
    transform: Callable[[Floats], Floats], X: ArrayLike, width: int, dtype: type | None = None
) -> Floats:
    images = as_images(X)
    working = np.float32 if images.dtype == np.float16 else as_floats(images[:0]).dtype
    result: Floats = np.empty((len(images), width), dtype or working)

    def fill(rows: slice) -> None:
        chunk = images[rows].astype(working, copy=False)
        if not np.isfinite(chunk).all():
            raise ValueError("the images contain NaN or infinity")
        result[rows] = transform(chunk).reshape(len(chunk), width)

    with parallel_map(images.size * SIDE) as each:
        each(fill, row_chunks(len(images), _IMAGES_PER_CHUNK))
    return result
