"""Rubbing out ruled lines and boxes, and keeping the strokes that cross them."""

import numpy as np
from scipy import ndimage

from ...inputs.arrays import Floats
from ._ink import FAINTEST
from ._marks import Component, marks_in

# A line may climb one pixel in this many: 14 degrees, enough for a tilted, curling page.
_RUN = 4
# Lines are rules if they cross the whole picture, or if this many cross a good part of it.
_WHOLE, _GOOD_PART, _FAMILY = 0.98, 0.4, 5
# A side covers this share of its box, allowing for tilt. The curve of a 0 covers less.
_SIDE = 0.8
# A side reaches past a digit by this share of its height, as the stem of a 4 does not.
_PAST = 0.12
_MOST_BOXES = 100
# A line's darkness wavers, so ink must be this many times darker to count as a stroke,
# or else halfway from the line to black.
_WAVER = 1.6


def without_rules(ink: Floats) -> Floats:
    lines = []
    for view in (ink, ink.T):
        found = _lines_across(view, min(_GOOD_PART * max(ink.shape), _WHOLE * view.shape[1]))
        if 0 < _count(found) < _FAMILY:
            found = _lines_across(view, _WHOLE * view.shape[1])
        lines.append(found)
    return _rubbed_out(ink, lines[0], lines[1].T)


def without_boxes(ink: Floats) -> Floats:
    """Rub out boxes that hold something, rows of boxes, and the stray sides of one."""
    ink, marks = ink.copy(), marks_in(ink)[:_MOST_BOXES]
    for mark in marks:
        inside = ink[mark.slices]
        if _stands_beside_something(mark, marks):
            inside[ndimage.maximum_filter(mark.ink > 0, 7)] = 0
        elif min(mark.height, mark.width) > 8 * mark.stroke:  # the digit may touch a closed box
            across = _lines_across(mark.ink, _SIDE * mark.width)
            down = _lines_across(mark.ink.T, _SIDE * mark.height)
            if min(_count(across), _count(down)) >= 2:
                rest, rim = _rubbed_out(inside, across, down.T), min(inside.shape) // 5
                held = np.count_nonzero(rest[rim:-rim, rim:-rim] > mark.peak / 3)
                on_lines = np.count_nonzero(mark.ink * (rest == 0))
                if held > 0.3 * (np.count_nonzero(rest > mark.peak / 3) + on_lines / 20):
                    inside[:] = rest
    return ink


def _stands_beside_something(mark: Component, marks: list[Component]) -> bool:
    """Is it one to three straight sides, which reach past a digit at both ends?"""
    others = [other for other in marks if other.weight > mark.weight / 8 and other is not mark]
    if mark.length < 12 * mark.stroke or not others:
        return False
    boxes, size = np.array([other.box for other in others]), max(mark.height, mark.width)
    heights = boxes[:, 2] - boxes[:, 0]
    past = np.minimum(boxes[:, :2] - mark.box[:2], mark.box[2:] - boxes[:, 2:])
    passes = (past > _PAST * heights[:, None]) & (heights > size / 5)[:, None]
    if min(mark.height, mark.width) > size / _RUN:
        beside = passes.all(axis=1).any()
    else:  # a lone line must outreach every curved mark, or it is a tall 1 among digits
        curved = [other.width > other.height / _RUN for other in others]
        outreaches = heights[curved].max(initial=0) * (1 + 2 * _PAST) < size
        beside = outreaches and passes[:, int(mark.width > mark.height)].any()
    if not beside:
        return False
    straight = _lines_across(mark.ink, _SIDE * mark.width) * (mark.width > 3 * mark.stroke)
    straight += _lines_across(mark.ink.T, _SIDE * mark.height).T
    return bool(np.mean(ndimage.maximum_filter(straight, 5)[mark.ink > 0] > 0) > 0.9)


def _lines_across(ink: Floats, length: float) -> Floats:
    """Return the darkness that each pixel shares with a nearly level path this long.

    This is a path opening: the darkest such path is found, and then traced back.
    """
    runs = ndimage.uniform_filter1d(ink, _RUN, axis=1)[:, _RUN // 2 :: _RUN]
    runs = np.pad((255 * runs.T).astype(np.uint8), ((0, 0), (1, 1)))
    steps, level = max(1, int(length / _RUN) - 1), runs.copy()

    def nearby(values: Floats) -> Floats:
        return np.maximum(np.maximum(values[:, :-2], values[:, 2:]), values[:, 1:-1])

    for _ in range(steps):
        level[1:, 1:-1] = np.minimum(runs[1:, 1:-1], nearby(level[:-1]))
        level[:1] = 0
    for column in range(len(runs) - 1, 0, -1):
        traced = np.minimum(runs[column - 1, 1:-1], nearby(level[column : column + 1])[0])
        np.maximum(level[column - 1, 1:-1], traced, out=level[column - 1, 1:-1])
    columns = np.minimum(np.arange(ink.shape[1]) // _RUN, len(level) - 1)
    return level[columns, 1:-1].T / np.float32(255) if len(level) else 0 * ink


def _count(lines: Floats) -> int:
    """Count the lines that a cut across the busiest places would meet."""
    on_line = lines[:, ::_RUN] > max(FAINTEST / 2, lines.max() / 4)
    crossings = np.count_nonzero(on_line[1:] & ~on_line[:-1], axis=0) + on_line[0]
    return int(np.quantile(crossings, 0.75, method="higher"))


def _rubbed_out(ink: Floats, across: Floats, down: Floats) -> Floats:
    if max(across.max(), down.max()) < FAINTEST / 2:
        return ink
    across, down = ndimage.maximum_filter(across, 3), ndimage.maximum_filter(down, 3)
    level = across + down
    kept = np.where(ink > np.minimum(_WAVER * level, (1 + level) / 2), ink, 0)
    # Where a stroke crossed a line as dark as itself, join its two ends again.
    for lines, axis in ((across, 0), (down, 1)):
        on_line = lines > max(FAINTEST / 2, lines.max() / 4)
        if on_line.any():
            edges = np.count_nonzero(np.diff(on_line, axis=axis)) + 1
            reach = int(2 * on_line.sum() / edges) + 3
            beside = ndimage.maximum_filter1d(kept, reach, axis=1 - axis)
            between = ndimage.grey_closing(beside, np.roll([reach + 4, 1], axis))
            kept = np.where(on_line & (beside < between / 2), np.minimum(ink, between), kept)
    return kept
