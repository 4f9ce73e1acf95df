"""Which marks have the shape and place of a digit."""

import numpy as np
from scipy import ndimage
from skimage.measure import label

from ...inputs.arrays import Floats
from ._ink import DARKEST_SHADOW, FAINTEST
from ._marks import Component, surroundings

_SMALLEST = 10  # pixels high
# A 2 with a long tail is the widest digit for its height, and an 8 the longest for its size.
_WIDEST, _LONGEST = 2.4, 8
# MNIST's boldest strokes are under this share of their digit, and their thickest spots too.
_BOLDEST, _BOLDEST_SPOT = 0.3, 0.36
# A pen is about as wide everywhere. Strokes that run together are up to this many times so.
_THICKEST_SPOT = 2.6
# A shadow or a page's border makes a mark little longer than its diagonal. Around such a
# mark, only this share of the paper may be another shade.
_STRAIGHT, _UNEVEN = 1.4, 0.15
# No 1 is this many times as tall as its stroke is wide.
_FINEST = 170
# As shares of the picture: the strip along each side, and the narrowest band of shadow.
_SIDE, _BAND = 1 / 20, 1 / 16
# Beside the main digits, one this much smaller or paler is a label, dust or a smudge.
_MINOR = 0.4
# This many digits show what the rest should look like: within this ratio of their own.
_LINE, _ALIKE = 3, 0.6


def is_a_pen_stroke(mark: Component, window: int) -> bool:
    """It is not a dash, a blot or a tangle, nor so wide that ``window`` saw only part of it."""
    size = max(mark.height, mark.width)
    if mark.height < max(_SMALLEST, mark.width / _WIDEST) or mark.peak < 1.5 * FAINTEST:
        return False
    if mark.stroke > min(_BOLDEST * size, window / 2) or mark.length > _LONGEST * size:
        return False
    spot = 2 * ndimage.distance_transform_edt(np.pad(mark.ink > 0, 1)).max() - 2
    return bool(spot < min(_THICKEST_SPOT * mark.stroke + 2, _BOLDEST_SPOT * size))


def stands_out(mark: Component, grey: Floats) -> bool:
    """It is darker than most of what is around it. The paper between light strokes is not."""
    around = grey[surroundings([mark], mark.height // 2)]
    darkest, paper = np.quantile(around, [0.002, 0.5])
    contrast = paper - np.quantile(grey[mark.slices][mark.ink > 0], 0.25)
    size = np.hypot(mark.height, mark.width)
    is_straight = mark.is_narrow or mark.length < _STRAIGHT * size + mark.stroke
    if is_straight and size > len(grey) / 5:
        may_be_a_1_in_shadow = size < 0.6 * len(grey)
        leeway = contrast * (1.5 if may_be_a_1_in_shadow else 1 / 3)
        astray = np.count_nonzero(np.abs(around - paper) > leeway)
        if astray - 1.5 * np.count_nonzero(mark.ink) > _UNEVEN * around.size:
            return False
    return bool(contrast > max(paper - darkest, np.ptp(grey[mark.slices])) / 4)


def is_an_edge_of_the_picture(mark: Component, grey: Floats) -> bool:
    """It is a bare line along one side, a page's margin, or a broad band that runs off it."""
    height, width = grey.shape
    if _is_bare(mark):
        is_margin = mark.height > max(height / 2, _FINEST * mark.stroke)
        return is_margin or min(mark.left, width - mark.box[3]) < _SIDE * width
    if mark.stroke < _BAND * max(height, width):
        return False
    own = grey[mark.slices][mark.ink > 0]
    regions = label(grey < (np.median(own) + np.median(grey)) / 2)
    shade = regions == np.bincount(regions[mark.slices][mark.ink > 0]).argmax()
    sides = sum(side.any() for side in (shade[0], shade[-1], shade[:, 0], shade[:, -1]))
    return sides >= (1 if mark.peak < DARKEST_SHADOW else 2)


def the_main_ones(marks: list[Component], shape: tuple[int, ...]) -> list[Component]:
    """Leave out what is minor, and what runs off the picture if enough does not."""
    if not marks:
        return []
    whole = [mark for mark in marks if np.abs(np.subtract(mark.box, (0, 0, *shape))).min() > 2]
    if sum(mark.weight for mark in whole) > _MINOR * sum(mark.weight for mark in marks):
        marks = whole
    curved = [mark for mark in marks if not _is_bare(mark)]
    typical = curved if len(curved) >= _LINE else marks
    weights, sizes = [m.weight for m in typical], [(m.height, m.peak) for m in typical]
    height, peak = np.quantile(sizes, 0.5, axis=0, weights=weights, method="inverted_cdf")
    marks = [m for m in marks if _MINOR * height < m.height and m.peak > _MINOR * peak]
    return [m for m in marks if not (_is_bare(m) and m.height > height / _MINOR)]  # a margin


def with_their_like(digits: list[Component], strokes: list[Component]) -> list[Component]:
    """Take back a doubtful stroke that stands in a line of digits, as at a shadow's edge."""
    if len(digits) < _LINE:
        return digits
    height, peak = np.median([(digit.height, digit.peak) for digit in digits], axis=0)

    def fits_in(mark: Component) -> bool:
        steps = np.abs([(mark.top - digit.top, mark.left - digit.left) for digit in digits])
        is_beside = (steps < (height / 2, 3 * height)).all(axis=1).any()
        ratios = mark.height / height, height / mark.height, mark.peak / peak
        return bool(is_beside and min(ratios) > _ALIKE)

    return digits + [mark for mark in strokes if mark not in digits and fits_in(mark)]


def _is_bare(mark: Component) -> bool:
    """It is one thin, upright line."""
    return mark.is_narrow and mark.height > 12 * mark.stroke
