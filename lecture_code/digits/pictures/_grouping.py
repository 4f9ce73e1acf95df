"""Which marks make one digit, and the order in which digits are read."""

import numpy as np
from scipy.spatial import KDTree

from ._marks import Component

# Distances are shares of the taller mark's height.
_FARTHEST = 0.42
# A mark this much lighter or paler than its neighbour is a speck or a smudge.
_SPECK, _SMUDGE = 0.02, 0.35
# With this many marks, their usual height shows what one digit is.
_SHEET = 5


def grouped(marks: list[Component]) -> list[Component]:
    """Join the nearest marks first, such as a 5 and its loose bar."""
    marks = [mark for mark in marks if mark.weight > _SPECK**2 * marks[0].weight]
    if len(marks) < 2:
        return marks
    boxes = np.array([mark.box for mark in marks])
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    gaps = (boxes[:, None, :2] - boxes[None, :, 2:]).max(axis=2)
    near = np.maximum(gaps, gaps.T) < _FARTHEST * np.maximum.outer(sizes, sizes)
    points = [np.argwhere(mark.ink) + mark.box[:2] for mark in marks]
    points = [some[:: 1 + len(some) // 400] for some in points]
    trees = [KDTree(some) for some in points]
    pairs = sorted(
        (trees[i].query(points[j])[0].min(), i, j)
        for i, j in np.argwhere(np.triu(near, 1))
        if marks[j].weight > _SPECK**2 * marks[i].weight
    )
    heavy = [mark.height for mark in marks if mark.weight > marks[0].weight / 5]
    tallest = 1.6 * np.quantile(heavy, 0.75) if len(heavy) >= _SHEET else np.inf
    groups = np.array(marks, object)
    for distance, i, j in pairs * 2:  # a second look, now that the groups have grown
        one, other = groups[i], groups[j]
        if one is not other and _belong_together(one, other, distance, marks[i].stroke, tallest):
            groups[(groups == one) | (groups == other)] = one.joined(other)
    return list(dict.fromkeys(groups))


def _belong_together(
    one: Component, other: Component, distance: float, stroke: float, tallest: float
) -> bool:
    short, tall = sorted([one, other], key=lambda mark: mark.height)
    light, heavy = sorted([one, other], key=lambda mark: mark.weight)
    height, width = np.maximum(one.box[2:], other.box[2:]) - np.minimum(one.box[:2], other.box[:2])
    if light.peak < _SMUDGE * heavy.peak or (height > tallest and distance > 2 * stroke):
        return False
    gap, ratio = distance / tall.height, short.height / tall.height
    overlap = (one.width + other.width - width) / min(one.width, other.width)
    if light.weight < _SPECK * heavy.weight:
        return distance < 1.5 * stroke
    stacked = height > tall.height + 0.8 * short.height
    if ratio < 0.4 or overlap > 0.5 or stacked:  # a loose piece, or one part over another
        return gap < (_FARTHEST if ratio < 0.6 else 0.25)
    # Side by side, they are two digits unless they nearly touch and are narrow together.
    return width < 1.1 * height and gap < (0.2 if ratio < 0.75 else 0.1)


def in_reading_order(digits: list[Component]) -> list[Component]:
    """Follow each line from the left, digit by digit, so that it may slope."""
    lines: list[list[Component]] = []
    for digit in sorted(digits, key=lambda mark: mark.left + mark.width / 2):
        line = min(lines, key=lambda line: _step_between(line[-1], digit), default=None)
        if line is None or _step_between(line[-1], digit) > 0.8:
            lines.append(line := [])
        line.append(digit)
    lines.sort(key=lambda line: line[0].top + line[0].height / 2)
    return [digit for line in lines for digit in line]


def _step_between(one: Component, other: Component) -> float:
    """Return how far apart their middles are in height, as a share of the taller one."""
    step = one.top - other.top + (one.height - other.height) / 2
    return abs(step) / max(one.height, other.height)
