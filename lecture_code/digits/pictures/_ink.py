"""Telling ink from paper, whatever the light."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ...inputs.arrays import Floats

# Noise on a dark desk would look like strong ink, so paper counts as at least this bright.
_DARKEST_PAPER = 0.35
# Red, green and blue. A blue pen is pale in blue, but a yellow one shows in nothing else.
_GREY = (0.4, 0.4, 0.2, 0)
# Light ink is this many times as bright as its ground.
_LIGHT_INK = 1.7
# The pen's width is judged on a thumbnail, with windows that fit across it this many times.
_THUMBNAIL = 200
_WINDOWS_ACROSS = np.array([64, 24, 10, 5])
_MOST_EDGES = 0.6


def dark_on_light(image: Image.Image) -> Floats:
    """Return the picture in grey, inverted if its ink is lighter than its ground."""
    grey = np.asarray(image.convert("L", _GREY), np.float32)
    sample = grey[::2, ::2]
    ground = np.median(sample)
    if sample.max() > _LIGHT_INK * ground and sample.mean() > ground:
        # What is bright is ink if it is narrow. Otherwise it is a page on a dark desk.
        bright = sample > (sample.max() + ground) / 2
        if ndimage.grey_opening(bright, max(bright.shape) // 3).sum() < bright.sum() / 4:
            grey = 255 - grey
    return np.asarray(ndimage.uniform_filter(grey, 3))


def _stroke_window(grey: Floats) -> int:
    """Return twice the narrowest window that holds most strokes, judged by their edges."""
    step = 1 + max(grey.shape) // _THUMBNAIL
    small = np.asarray(Image.fromarray(grey).reduce(step))
    windows = max(small.shape) // _WINDOWS_ACROSS + 2
    # Padding carries whatever lies at the border outward, so that a desk is never narrow.
    small = np.pad(small, windows[-1] // 2, mode="edge")
    strokes = [ndimage.black_tophat(small, window) for window in windows]
    edges = np.square(np.diff(strokes)).sum(axis=(1, 2))
    return int(2 * step * windows[np.argmax(edges >= _MOST_EDGES * edges.max())])


def darkness(grey: Floats) -> Floats:
    """Return how much of the paper's light the ink takes, from 0 to 1.

    Ink is what is dark and not much wider than the pen. A shadow is wider, and counts as paper.
    """
    paper = ndimage.grey_closing(grey, _stroke_window(grey))
    ink: Floats = (paper - grey) / np.maximum(paper, _DARKEST_PAPER * paper.max() + 1)
    return (ink - np.median(ink[::4, ::4])).clip(0)
