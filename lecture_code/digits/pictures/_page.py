"""Which part of a picture is the page."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

# In grey levels: a difference from the paper that nobody could miss, and one that no shadow makes.
_PLAIN_INK, _BOLD_INK = 48, 150
# A panel is at least this share of the picture's width and height, and has this unbroken a rim.
_PANEL, _UNBROKEN = 0.3, 0.98
# Panels come from screens and plots, which are never larger than this.
_LARGEST_FIGURE = 3000


def inside_panel(image: Image.Image) -> Image.Image:
    """Crop to an upright panel or frame, such as Matplotlib's, and so leave out its labels."""
    if max(image.size) > _LARGEST_FIGURE:
        return image
    pixels = _pixels(image)
    marked = np.abs(pixels - pixels[0, 0]).max(axis=2) > _PLAIN_INK
    rows, columns = (np.flatnonzero(marked.mean(axis) > _PANEL) for axis in (1, 0))
    if not (len(rows) and len(columns)):
        return image
    top, bottom = rows[[0, -1]].tolist()
    left, right = columns[[0, -1]].tolist()
    if min(top, left) == 0 or bottom + 1 == image.height or right + 1 == image.width:
        return image  # what runs off the picture may be a shadow
    panel = marked[top : bottom + 1, left : right + 1]
    rim = min(side.mean() for side in (panel[0], panel[-1], panel[:, 0], panel[:, -1]))
    inset = 2 + min(panel.shape) // 100  # past the frame's own line
    if rim < _UNBROKEN or min(panel.shape) < max(8 * inset, _PANEL * min(image.size)):
        return image
    return image.crop((left + inset, top + inset, right + 1 - inset, bottom + 1 - inset))


def with_margin(image: Image.Image) -> Image.Image:
    """Give paper back to a digit cropped to its ink, or its strokes would pass for edges."""
    sample = _pixels(image.resize((200, 200), Image.Resampling.NEAREST))
    paper = np.median([*sample[::199, ::199].reshape(4, -1), np.median(sample, (0, 1))], axis=0)
    contrast = np.abs(sample - paper).max(axis=2)
    inked = contrast > _PLAIN_INK
    sides = np.array([inked[:10], inked[-10:], inked.T[:10], inked.T[-10:]]).any(axis=1)
    touches = np.count_nonzero(np.diff(sides, prepend=False) & sides, axis=1)
    # A digit meets each side once or twice. Ruled lines meet them more, and a frame all along.
    rim = np.mean([inked[1], inked[-2], inked[:, 1], inked[:, -2]])
    if touches.sum() > 8 or rim > 0.55 or np.quantile(contrast, 0.2) > 3:
        return image
    # Two opposite sides will do, if the ink is wider there than a rule and darker than a shadow.
    spans = touches.reshape(2, 2).all(axis=1) & (sides.reshape(2, -1).mean(axis=1) > 0.03)
    is_bold = (
        max(contrast[np.r_[:16, -16:0]].max(), contrast[:, np.r_[:16, -16:0]].max()) > _BOLD_INK
    )
    if touches.all() or (spans.any() and is_bold):
        return ImageOps.expand(image, max(image.size) // 4, tuple(map(int, paper)))
    return image


def _pixels(image: Image.Image) -> NDArray[np.int16]:
    return np.atleast_3d(np.asarray(image, np.int16))
