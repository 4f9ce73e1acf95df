"""Telling ink from paper, whatever the light."""

import numpy as np
from PIL import Image, ImageChops, ImageOps
from scipy import ndimage

from ...inputs.arrays import Floats

#: The faintest ink that counts, as a share of the paper's brightness.
FAINTEST = 0.07
#: A shadow takes no more than this share.
DARKEST_SHADOW = 0.6
# Noise on a dark desk would look like strong ink, so paper counts as at least this bright.
_DARKEST_PAPER = 0.35


def ink_in(grey: Floats, window: int) -> Floats:
    """Return how much of the paper's light the ink takes, from 0 to 1.

    Ink is whatever is dark and narrower than ``window``. A shadow is wider, and counts as paper.
    """
    reach = window // 2
    # Padding carries whatever lies at the edge outward, so that a desk is never narrow.
    paper = ndimage.grey_closing(np.pad(grey, reach, mode="edge"), 2 * reach + 1)
    paper = paper[reach:-reach, reach:-reach]
    light = np.maximum(paper, _DARKEST_PAPER * paper.max() + 1)
    return above_grain((paper - grey) / light)


def in_grey(image: Image.Image, dark: bool) -> Floats:
    """Make ink of any colour dark. ``dark`` says whether it is darker than its paper already."""
    image = image if dark else ImageOps.invert(image)
    darkest, *others = image.split()
    for channel in others:  # yellow ink shows only in blue
        darkest = ImageChops.darker(darkest, channel)
    mixed = np.asarray(ImageChops.add(darkest, image.convert("L"), scale=2), np.float32)
    return np.asarray(ndimage.gaussian_filter(mixed, 1))


def above_grain(values: Floats) -> Floats:
    return np.asarray(np.maximum(values - np.median(values[::4, ::4]), 0))
