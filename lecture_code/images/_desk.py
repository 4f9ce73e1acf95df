"""Leaving out the desk around a photographed sheet."""

import numpy as np
from scipy import ndimage

from .._arrays import Floats


def without_desk(pixels: Floats) -> Floats:
    """If a light sheet lies on a darker desk, paint over the desk with the nearest paper."""
    size = max(pixels.shape)
    if min(pixels.shape[:2]) < 100:
        return pixels
    brightness = ndimage.uniform_filter(pixels[::2, ::2].mean(axis=2), 3)
    dark, light = np.quantile(brightness, [0.02, 0.9])
    if dark >= 0.8 * light:
        return pixels
    labels, _ = ndimage.label(brightness > (dark + 0.8 * light) / 2)
    paper = labels == 1 + np.bincount(labels.ravel())[1:].argmax()
    sheet = ndimage.binary_fill_holes(paper)
    if sheet.all() or paper.sum() < 0.8 * sheet.sum() or (labels[~sheet] > 0).mean() > 0.1:
        return pixels
    depth = ndimage.distance_transform_edt(np.pad(sheet, 1))[1:-1, 1:-1]
    is_block = depth.max() > 0.27 * max(np.ptp(np.nonzero(sheet), axis=1))
    # A shadow is paler than most desks, and leaves light along two sides of the picture.
    sides = sum(side.any() for side in (sheet[0], sheet[-1], sheet[:, 0], sheet[:, -1]))
    on_desk = sides < 2 or np.median(brightness[~sheet]) < 0.38 * np.median(brightness[paper])
    # A digit that touches the edge of the picture is outside the sheet too, but covers less.
    rim = np.concatenate([sheet[0], sheet[-1], sheet[:, 0], sheet[:, -1]])
    if not (is_block and on_desk and rim.mean() < 0.8):
        return pixels
    inside = np.kron(depth > size / 120, np.ones((2, 2), bool))[: len(pixels), : pixels.shape[1]]
    nearest = ndimage.distance_transform_edt(~inside, return_indices=True)[1]
    smooth = ndimage.uniform_filter(pixels, (7, 7, 1))[tuple(nearest)]
    return np.where(inside[..., None], pixels, smooth)
