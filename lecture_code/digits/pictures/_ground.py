"""Whether marks lie on paper. Writing accounts for most edges near it; a photo's marks do not."""

import numpy as np
from scipy import ndimage
from skimage.filters import sobel

from ...inputs.arrays import Floats
from ._ink import DARKEST_SHADOW, FAINTEST, above_grain
from ._marks import Component, Mask, surroundings

# Edges may cover this share of the paper near a digit. A shadow's do; a texture's cover more.
_BUSY = 0.1
# Among the digits, other edges may come to this many times their own. Fewer may if faint
# edges cover more than this share of the ground.
_CLUTTER, _CLUTTER_ON_TEXTURE, _TEXTURED = 1.5, 0.25, 0.075
# A stroke's edges are blurred over this many pixels.
_HALO = 3
# However pale or dark the lines are, a lone 1 must beat ink of between these strengths.
_LONE_ONE = 0.2, 0.4


class Ground:
    """A picture's edges, and the lines that were rubbed out of it."""

    def __init__(self, grey: Floats, rubbed_out: Floats) -> None:
        self._edges, lines = above_grain(sobel(grey)), rubbed_out > FAINTEST / 2
        self._on_line = ndimage.maximum_filter(lines, _HALO + 2)
        is_lined = np.count_nonzero(lines) > len(grey)
        self._darkest_line = np.quantile(rubbed_out[lines], 0.95) if is_lined else 0

    def edges_of(self, marks: list[Component]) -> float:
        return float(self._edges[self._near(marks)].sum())

    def on_plain_paper(self, marks: list[Component]) -> list[Component]:
        paper = ~(self._on_line | self._near(marks))

        def is_plain(mark: Component) -> bool:
            around = surroundings([mark], mark.height // 2)
            own = np.quantile(self._edges[mark.slices][mark.ink > 0], 0.9)
            others = self._edges[around][paper[around]]
            return others.size > paper[around].size / 8 and np.mean(others > own / 4) < _BUSY

        return [mark for mark in marks if is_plain(mark)]

    def without_scraps_of_lines(self, marks: list[Component]) -> list[Component]:
        """A scrap looks like a 1. On lined paper, a 1 must be about as dark as the other digits.

        If there are none, it must be darker than the lines, and be neither at the page's
        border nor a long, pale margin.
        """
        if not self._darkest_line:
            return marks
        if curved := [mark for mark in marks if mark.width > mark.height / 3]:
            least = 0.7 * np.median([mark.peak for mark in curved])
            return [mark for mark in marks if mark in curved or mark.peak > least]
        (height, width), least = self._edges.shape, np.clip(1.5 * self._darkest_line, *_LONE_ONE)
        inner = [m for m in marks if m.peak > least and width / 8 < m.left < width * 7 / 8]
        return [m for m in inner if m.height < 0.6 * height or m.peak > DARKEST_SHADOW]

    def is_clear_around(self, marks: list[Component]) -> bool:
        near = self._near(marks)
        around = surroundings(marks, max(max(near.shape) // 8, marks[0].height // 2))
        own = np.quantile(self._edges[near], 0.9)
        others = self._edges[around][~(near | self._on_line)[around]]
        is_textured = np.sum(others > own / 6) > _TEXTURED * others.size
        allowed = _CLUTTER_ON_TEXTURE if is_textured else _CLUTTER
        return bool(np.sum(others > own / 3) < allowed * np.sum(self._edges[near] > own / 3))

    def _near(self, marks: list[Component]) -> Mask:
        inked = np.zeros(self._edges.shape, bool)
        for mark in marks:
            inked[mark.slices] |= mark.ink > 0
        return np.asarray(ndimage.maximum_filter(inked, 2 * _HALO + 1))
