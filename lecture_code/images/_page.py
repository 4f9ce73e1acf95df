"""Which part of a picture is the page."""

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from ._marks import Mask

# In grey levels: a difference from the paper that nobody could miss.
_PLAIN_INK = 48
# A panel is at least this share of the picture's width and height, and has this unbroken a rim.
_PANEL, _UNBROKEN = 0.3, 0.98
# Panels come from screens and plots, which are never larger than this.
_LARGEST_FIGURE = 3000


def inside_panel(image: Image.Image) -> Image.Image:
    """Crop to an upright panel or frame, such as Matplotlib's, and so leave out its labels."""
    if max(image.size) > _LARGEST_FIGURE:
        return image
    pixels = np.atleast_3d(image).astype(np.int16)
    marked = _differs(pixels, pixels[0, 0])
    rows, columns = (np.flatnonzero(marked.mean(axis) > _PANEL) for axis in (1, 0))
    if not (len(rows) and len(columns)):
        return image
    top, bottom, left, right = rows[0], rows[-1], columns[0], columns[-1]
    panel = marked[top : bottom + 1, left : right + 1]
    rim = min(side.mean() for side in (panel[0], panel[-1], panel[:, 0], panel[:, -1]))
    inset = 2 + min(panel.shape) // 100  # past the frame's own line
    if rim < _UNBROKEN or min(panel.shape) < max(8 * inset, _PANEL * min(image.size)):
        return image
    return image.crop((left + inset, top + inset, right + 1 - inset, bottom + 1 - inset))


def with_margin(image: Image.Image) -> Image.Image:
    """Give paper back to a digit cropped to its ink, or its strokes would pass for edges."""
    sample = np.atleast_3d(image.resize((200, 200), Image.Resampling.NEAREST)).astype(int)
    paper = np.median(sample, axis=(0, 1))
    inked = _differs(sample, paper)
    sides = [inked[:3], inked[-3:], inked.T[:3], inked.T[-3:]]
    touches = [ndimage.label(side.any(axis=0))[1] for side in sides]
    # A digit meets each side once or twice. Ruled lines meet them more, and a frame all along.
    needed = touches[:2] if image.width < image.height / 2 else touches
    is_tight = all(needed) and sum(touches) <= 7 and np.mean(sides) < 0.42
    if is_tight and np.median(np.abs(sample - paper)) < 8:
        return ImageOps.expand(image, max(image.size) // 4, tuple(map(int, paper)))
    return image


def _differs(pixels: np.ndarray, colour: np.ndarray) -> Mask:
    return np.asarray(np.abs(pixels - colour).max(axis=2) > _PLAIN_INK)
