"""Which marks look like digits written on paper."""

import numpy as np
from scipy import ndimage
from skimage.filters import sobel
from skimage.measure import label

from .._arrays import Floats
from ._ink import FAINTEST, above_grain
from ._marks import Mark

_SMALLEST = 10  # pixels high
# Beside the main digits, one this much smaller or paler is a label, dust or a smudge.
_MINOR = 0.4
# Edges may cover this share of the paper near a digit. A shadow's do; a texture's cover more.
_BUSY = 0.1
# Among the digits, other edges may come to this many times their own. Fewer may if faint
# edges cover more than this share of the ground.
_CLUTTER, _CLUTTER_ON_TEXTURE, _TEXTURED = 1.5, 0.25, 0.075
# A shadow or a page's border makes a mark little longer than its diagonal. Around such a
# mark, only this share of the paper may be another shade.
_STRAIGHT, _UNEVEN = 1.4, 0.15
# No 1 is this many times as tall as its stroke is wide.
_FINEST = 170
# A shadow takes no more than this share of the light.
_DARKEST_SHADOW = 0.6
# This many digits show what the rest on their sheet should look like.
_LINE = 3
# A stroke's edges are blurred over this many pixels.
_HALO = 3


def is_a_pen_stroke(mark: Mark, window: int) -> bool:
    """It is not a dash, a blot or a tangle, nor so wide that ``window`` saw only part of it."""
    size = max(mark.height, mark.width)
    if mark.height < max(_SMALLEST, mark.width / 2.4) or mark.peak < 1.5 * FAINTEST:
        return False
    if mark.stroke > min(0.3 * size, window / 2) or mark.length > 8 * size:
        return False
    # A pen is about as wide everywhere, though two strokes may run together.
    widest = 2 * ndimage.distance_transform_edt(np.pad(mark.ink > 0, 1)).max()
    return bool(widest < min(2.6 * mark.stroke + 4, 0.36 * size + 2))


def stands_out(mark: Mark, grey: Floats) -> bool:
    """It is darker than most of what is around it. The paper between light strokes is not."""
    around = grey[_around(mark.box, mark.height // 2)]
    darkest, paper = np.quantile(around, [0.002, 0.5])
    own = np.quantile(grey[mark.slices][mark.ink > 0], 0.25)
    size = np.hypot(mark.height, mark.width)
    is_straight = mark.width < mark.height / 4 or mark.length < _STRAIGHT * size + mark.stroke
    if is_straight and size > len(grey) / 5:
        may_be_in_shadow = size < 0.6 * len(grey)
        leeway = (paper - own) * (1.5 if may_be_in_shadow else 1 / 3)
        astray = np.count_nonzero(np.abs(around - paper) > leeway)
        if astray - 1.5 * np.count_nonzero(mark.ink) > _UNEVEN * around.size:
            return False
    return bool(paper - own > 0.25 * max(paper - darkest, np.ptp(grey[mark.slices])))


def is_an_edge_of_the_picture(mark: Mark, grey: Floats) -> bool:
    """It is a bare line along one side, a page's margin, or a broad band that runs off it."""
    if _is_bare(mark):
        is_margin = mark.height > max(len(grey) / 2, _FINEST * mark.stroke)
        return is_margin or min(mark.left, grey.shape[1] - mark.box[3]) < grey.shape[1] / 20
    if mark.stroke < max(grey.shape) / 16:
        return False
    own = grey[mark.slices][mark.ink > 0]
    regions = label(grey < (np.median(own) + np.median(grey)) / 2)
    shade = regions == np.bincount(regions[mark.slices][mark.ink > 0]).argmax()
    sides = sum(side.any() for side in (shade[0], shade[-1], shade[:, 0], shade[:, -1]))
    return sides >= (1 if mark.peak < _DARKEST_SHADOW else 2)


def the_main_ones(marks: list[Mark], shape: tuple[int, ...]) -> list[Mark]:
    """Leave out what is minor, and what runs off the picture if enough does not."""
    if not marks:
        return []
    whole = [mark for mark in marks if not _sides_touched(mark, shape)]
    if sum(mark.weight for mark in whole) > _MINOR * sum(mark.weight for mark in marks):
        marks = whole
    curved = [mark for mark in marks if not _is_bare(mark)]
    typical = curved if len(curved) >= _LINE else marks
    weights, sizes = [m.weight for m in typical], [(m.height, m.peak) for m in typical]
    height, peak = np.quantile(sizes, 0.5, axis=0, weights=weights, method="inverted_cdf")
    marks = [m for m in marks if _MINOR * height < m.height and m.peak > _MINOR * peak]
    return [m for m in marks if not (_is_bare(m) and m.height > height / _MINOR)]  # a margin


def with_their_like(digits: list[Mark], strokes: list[Mark]) -> list[Mark]:
    """Take back a doubtful stroke that stands in a line of digits, as at a shadow's edge."""
    if len(digits) < _LINE:
        return digits
    height, peak = np.median([(digit.height, digit.peak) for digit in digits], axis=0)

    def fits_in(mark: Mark) -> bool:
        steps = np.abs([(mark.top - digit.top, mark.left - digit.left) for digit in digits])
        is_beside = (steps < (height / 2, 3 * height)).all(axis=1).any()
        return bool(is_beside and 0.6 < mark.height / height < 1.6 and mark.peak > 0.6 * peak)

    return digits + [mark for mark in strokes if mark not in digits and fits_in(mark)]


class Edges:
    """The picture's edges. Writing accounts for most of those near it; a photo's marks do not."""

    def __init__(self, grey: Floats, rubbed_out: Floats) -> None:
        self._strengths = above_grain(sobel(grey))
        self._on_line = ndimage.maximum_filter(rubbed_out > FAINTEST / 2, _HALO + 2)
        lines = rubbed_out[rubbed_out > FAINTEST / 2]
        self._darkest_line = np.quantile(lines, 0.95) if len(lines) > len(grey) else 0

    def along(self, marks: list[Mark]) -> Floats:
        return self._strengths[self._near(marks)]

    def on_plain_paper(self, marks: list[Mark]) -> list[Mark]:
        paper = ~(self._on_line | self._near(marks))

        def is_plain(mark: Mark) -> bool:
            around = _around(mark.box, mark.height // 2)
            own = np.quantile(self._strengths[mark.slices][mark.ink > 0], 0.9)
            others = self._strengths[around][paper[around]]
            return others.size > paper[around].size / 8 and np.mean(others > own / 4) < _BUSY

        return [mark for mark in marks if is_plain(mark)]

    def without_scraps_of_lines(self, marks: list[Mark]) -> list[Mark]:
        """A scrap looks like a 1. On lined paper, a 1 must be as dark as the other digits.

        If there are none, it must be darker than the lines, and away from the page's border.
        """
        curved = [mark for mark in marks if mark.width > mark.height / 3]
        if not self._darkest_line:
            return marks
        if curved:
            least = 0.7 * np.median([mark.peak for mark in curved])
            return [mark for mark in marks if mark in curved or mark.peak > least]
        (height, width), least = self._strengths.shape, np.clip(1.5 * self._darkest_line, 0.2, 0.4)
        inner = [m for m in marks if m.peak > least and width / 8 < m.left < width * 7 / 8]
        return [
            m for m in inner if m.height < 0.6 * height or m.peak > _DARKEST_SHADOW
        ]  # not a red margin

    def are_mostly_those_of(self, marks: list[Mark]) -> bool:
        near, corners = self._near(marks), np.reshape([mark.box for mark in marks], (-1, 2))
        margin = max(max(near.shape) // 8, marks[0].height // 2)
        around = _around((*corners.min(axis=0), *corners.max(axis=0)), margin)
        own = np.quantile(self._strengths[near], 0.9)
        others = self._strengths[around][~(near | self._on_line)[around]]
        is_textured = np.sum(others > own / 6) > _TEXTURED * others.size
        allowed = _CLUTTER_ON_TEXTURE if is_textured else _CLUTTER
        return bool(np.sum(others > own / 3) < allowed * np.sum(self._strengths[near] > own / 3))

    def _near(self, marks: list[Mark]) -> np.ndarray:
        inked = np.zeros(self._strengths.shape, bool)
        for mark in marks:
            inked[mark.slices] |= mark.ink > 0
        return np.asarray(ndimage.maximum_filter(inked, 2 * _HALO + 1))


def _is_bare(mark: Mark) -> bool:
    return mark.width < mark.height / 4 and mark.height > 12 * mark.stroke


def _sides_touched(mark: Mark, shape: tuple[int, ...]) -> int:
    return int(np.sum(np.abs(np.subtract(mark.box, (0, 0, *shape))) < _HALO))


def _around(box: tuple[int, ...], margin: int) -> tuple[slice, slice]:
    top, left, bottom, right = box
    return slice(max(0, top - margin), bottom + margin), slice(
        max(0, left - margin), right + margin
    )
