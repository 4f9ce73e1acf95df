"""An outline, given MNIST's stroke width, size and position."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from ._marks import Mask

_BOX = 20
_SIDE = 28
# In pixels of the 20 x 20 box. Thinner strokes are widened to this.
_STROKE_WIDTH = 2.3


def frame(outline: Mask) -> NDArray[np.float32]:
    outline = _cropped(_widened(_cropped(outline)))
    height, width = (max(1, round(n * _BOX / max(outline.shape))) for n in outline.shape)
    small = Image.fromarray(outline.astype(np.float32)).resize(
        (width, height), Image.Resampling.BOX
    )
    digit = np.asarray(small)
    # MNIST moves each digit by whole pixels, to put its centre of mass at row and column 14.
    corner = np.round(_SIDE / 2 - np.array(ndimage.center_of_mass(digit))).astype(int)
    top, left = np.clip(corner, 0, (_SIDE - height, _SIDE - width))
    framed = np.zeros((_SIDE, _SIDE), dtype=np.float32)
    framed[top : top + height, left : left + width] = digit.clip(0, 1)
    return framed


def _cropped(outline: Mask) -> Mask:
    return outline[ndimage.find_objects(outline.astype(np.uint8))[0]]


def _widened(outline: Mask) -> Mask:
    size = max(outline.shape)
    padded = np.pad(outline, size // 8 + 1)
    # A long stroke's area is its width times half its perimeter.
    perimeter = np.hypot(*np.gradient(ndimage.gaussian_filter(padded.astype(float), 0.7))).sum()
    width, share = 2 * outline.sum() / perimeter, _STROKE_WIDTH / _BOX
    radius = (share * size - width) / (2 * (1 - share))
    return ndimage.distance_transform_edt(~padded) <= max(0, radius)
