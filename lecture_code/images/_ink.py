"""Telling ink from paper: first where the digit is, then its outline."""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage

from .._arrays import Floats
from ._desk import without_desk

Mask = NDArray[np.bool_]

_OVERVIEW_SIDE = 700
_CLOSE_UP_SIDE = 160
_FAINTEST_INK = 12  # grey levels out of 255
_SMALLEST_DIGIT = 8  # pixels
_INK_LEVEL = 0.38  # of the darkest ink


class NoDigitError(Exception):
    """Nothing on the page could be a digit."""


def find_digit(image: Image.Image) -> Mask:
    """Return the digit's outline, about 160 pixels high or wide."""
    if min(image.size) < _SMALLEST_DIGIT:
        raise NoDigitError
    image = _with_margin(image)
    factor = ceil(max(image.size) / _OVERVIEW_SIDE)
    overview = _channels(image.reduce(factor))
    marks, colour = _survey(without_desk(overview))
    rows, columns = np.nonzero(marks)
    box = factor * np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    size = max(box[2:] - box[:2])
    if size < max(_SMALLEST_DIGIT, 2 * factor + 1):
        raise NoDigitError
    # A small digit on a large page is a blur in the overview, so go back to the original.
    box = np.clip(box + np.array([-1, -1, 1, 1]) * size / 4, 0, image.size * 2)
    shape = np.maximum(1, (box[2:] - box[:2]) * _CLOSE_UP_SIDE / size).astype(int)
    close_up = image.resize(tuple(shape), Image.Resampling.BICUBIC, tuple(box))
    grey = _denoised(_channels(close_up) @ colour)
    if not _has_strokes(grey):
        raise NoDigitError
    ink = _ridges(grey, _CLOSE_UP_SIDE * 3 // 4)
    return _main_marks(ink - np.quantile(ink, 0.25))


def _with_margin(image: Image.Image) -> Image.Image:
    """Give paper back to a digit cropped to its ink, or its outer strokes would pass for edges."""
    sample = _channels(image.resize((200, 200), Image.Resampling.NEAREST))
    paper = np.median(sample, axis=(0, 1))
    inked = np.abs(sample - paper).max(axis=2) > 4 * _FAINTEST_INK
    sides = np.array([inked[:2], inked[-2:], inked.T[:2], inked.T[-2:]])
    touches_all = sides.any(axis=(1, 2)).all() and sides.mean() < 0.42
    if touches_all and np.median(np.abs(sample - paper)) < 4:
        return ImageOps.expand(image, max(image.size) // 4, tuple(map(int, paper)))
    return image


def _survey(pixels: Floats) -> tuple[Mask, Floats]:
    """Return the main marks, and the mix of channels in which they are bright."""
    colour = _ink_colour(pixels)
    grey = _denoised(pixels @ colour)
    relief = _relief(grey)
    inks = {sign: np.minimum(_ridges(sign * grey), sign * relief).clip(0) for sign in (1, -1)}
    sign = max(inks, key=lambda sign: np.sum(np.square(np.square(inks[sign])) ** 2))
    if inks[sign].max() < _FAINTEST_INK + 14 * _grain(grey, 4):
        raise NoDigitError
    return _main_marks(inks[sign]), sign * colour


def _channels(image: Image.Image) -> Floats:
    return np.atleast_3d(np.asarray(image, dtype=np.float32))


def _ink_colour(pixels: Floats) -> Floats:
    """Return the mix of channels in which the sharpest edges show best, up to its sign."""
    channels = pixels.shape[2]
    steps = np.concatenate(
        [np.diff(pixels[::2], axis=1), np.diff(pixels[:, ::2], axis=0)], axis=None
    )
    steps = steps.reshape(-1, channels)
    strongest = steps * np.vecdot(steps, steps)[:, None]
    colour = np.linalg.eigh(strongest.T @ strongest)[1][:, -1]
    return colour / np.abs(colour).sum()


def _denoised(grey: Floats) -> Floats:
    """Blur only a grainy picture: blur would fill the loops of a small, clean digit."""
    if _grain(grey, 1) < 1:
        return grey
    return ndimage.gaussian_filter(grey, min(1.5, max(grey.shape) / 150))


def _grain(grey: Floats, distance: int) -> float:
    """Return the lower quartile of the differences between pixels this far apart."""
    return float(np.quantile(np.abs(grey - np.roll(grey, distance, axis=1))[::3], 0.25))


def _relief(grey: Floats) -> Floats:
    """Subtract the paper: a smooth surface for the lighting, then medians for shadows."""
    step = ceil(max(grey.shape) / 32)
    coarse = grey[::step, ::step]
    v, u = np.mgrid[-1 : 1 : coarse.shape[0] * 1j, -1 : 1 : coarse.shape[1] * 1j].reshape(2, -1)
    terms = np.column_stack([u**0, u, v, u * v, u * u, v * v])
    rim = (np.abs(u) == 1) | (np.abs(v) == 1)
    surface: Floats = np.full(coarse.size, np.median(coarse.ravel()[rim]))
    for _ in range(6):
        miss = np.abs(coarse.ravel() - surface)
        near = miss <= 3 * np.median(miss[rim]) + 2
        surface = terms @ np.linalg.lstsq(terms[near], coarse.ravel()[near])[0]
    surface = surface.reshape(coarse.shape)
    paper = surface + ndimage.median_filter(coarse - surface, size=25, mode="nearest")
    enlarged = Image.fromarray(paper.astype(np.float32)).resize(
        grey.shape[::-1], Image.Resampling.BILINEAR
    )
    return grey - np.asarray(enlarged)


def _ridges(grey: Floats, width: int | None = None) -> Floats:
    """Keep what is bright and narrower than ``width``: strokes, but not a shadow's edge."""
    width = width or max(grey.shape) // 2
    padded = np.pad(grey, width // 2 + 1, mode="edge")
    inside = tuple(slice(width // 2 + 1, width // 2 + 1 + n) for n in grey.shape)
    return grey - ndimage.grey_opening(padded, size=width | 1, mode="nearest")[inside]


def _has_strokes(close_up: Floats) -> bool:
    """A stroke is strong, or else thin. A patch of light or shade is neither."""
    faintest = _FAINTEST_INK + 10 * _grain(close_up, 4)
    for width, needed in ((_CLOSE_UP_SIDE // 10, faintest), (_CLOSE_UP_SIDE // 3, faintest + 20)):
        ridges = _ridges(close_up, width)
        if ridges.max() - np.median(ridges) >= needed:
            return True
    return False


def _main_marks(ink: Floats) -> Mask:
    """Keep the heaviest mark and its neighbours, such as the loose bar of a 5."""
    peak = ink.max()
    if peak <= 0:
        raise NoDigitError
    level = _INK_LEVEL * np.quantile(ink[ink > peak / 3], 0.9)
    labels, _ = ndimage.label(ink > level, structure=np.ones((3, 3)))
    weights = np.bincount(labels.ravel(), np.square(ink).ravel())[1:]
    boxes = np.array([(r.start, c.start, r.stop, c.stop) for r, c in ndimage.find_objects(labels)])
    kept = np.arange(len(weights)) == weights.argmax()
    substantial = weights > 0.02 * weights.max()
    for _ in range(5):
        low, high = boxes[kept, :2].min(axis=0), boxes[kept, 2:].max(axis=0)
        distance = np.maximum(boxes[:, :2] - high, low - boxes[:, 2:]).max(axis=1)
        kept |= substantial & (distance < 0.35 * max(high - low))
    return np.concatenate([[False], kept])[labels]
