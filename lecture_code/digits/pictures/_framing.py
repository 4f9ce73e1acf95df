"""A digit, given MNIST's stroke width, size and position."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage

from ._marks import Component

_BOX = 20
# The shape is worked on at this size.
_FINE = 100
# Thinner strokes are widened to this share of the digit's size.
_STROKE = 0.115


def frame(digit: Component) -> NDArray[np.float32]:
    zoom = _FINE / digit.size
    # The margin keeps a hairline at least one pixel wide.
    shape = _fitted(np.pad(digit.mask, digit.size // _FINE), _FINE) > min(0.5, zoom / 2)
    radius = zoom * max(0, _STROKE * digit.size - digit.stroke) / (2 - 2 * _STROKE)
    widened = ndimage.distance_transform_edt(~np.pad(shape, 10)) <= radius
    small = _fitted(widened[ndimage.find_objects(np.uint8(widened))[0]], _BOX)
    # MNIST moves each digit by whole pixels, to put its centre of mass at row and column 14.
    spare = 28 - np.array(small.shape)
    before = np.clip(14 - np.round(ndimage.center_of_mass(small)), 0, spare).astype(int)
    return np.pad(small, np.transpose([before, spare - before])).clip(0, 1).ravel()


def _fitted(mask: NDArray[np.bool_], side: int) -> NDArray[np.float32]:
    return np.asarray(
        ImageOps.contain(
            Image.fromarray(mask.astype(np.float32)), (side, side), Image.Resampling.HAMMING
        )
    )
