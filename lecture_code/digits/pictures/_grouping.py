"""From marks to digits: joining loose strokes, cutting digits that touch, and their order."""

import numpy as np
from scipy.spatial.distance import cdist

from ._marks import Component

# A piece under this share of a digit's height is no digit itself, if it lies this near.
_PIECE = 0.45
_NEAR = 0.4
# Larger parts must be nearer: one over the other, or side by side.
_OVER = 0.25
_BESIDE = 0.09
# Wider marks than this, for their height, may be two digits.
_WIDEST = 1.2
# Two digits together span this many widths of the pen, or more.
_TWO_DIGITS = 15
# Each part of a cut must have this share of the height.
_PART = 0.65


def joined(digits: list[Component], marks: list[Component]) -> list[Component]:
    """Give each loose piece, such as the bar of a 5, to the nearest digit that it completes."""
    # On a sheet, the usual height keeps the digits of neighbouring rows apart.
    tallest = 1.5 * np.median([digit.height for digit in digits]) if len(digits) > 4 else np.inf
    wholes = {digit: digit for digit in digits}
    # Large pieces come first, since small ones may reach the digit only through them.
    for mark in marks:
        piece = wholes.get(mark, mark)
        near = {
            digit: cdist(whole.sample, piece.sample).min()
            for digit, whole in wholes.items()
            if digit is not mark
            and whole.height >= piece.height
            and whole.darkness < 3 * piece.darkness
            and whole.gap(piece) < whole.size / 2
        }
        for digit in sorted(near, key=near.__getitem__):
            if _completes(piece, wholes[digit], near[digit], tallest):
                wholes[digit] += piece
                wholes.pop(mark, None)
                break
    return list(wholes.values())


def _completes(piece: Component, digit: Component, distance: float, tallest: float) -> bool:
    whole = digit + piece
    down, across = digit.gaps(piece)
    gap = distance / digit.size
    if whole.height > max(tallest, 4 / 3 * digit.height):
        return False
    if piece.height < _PIECE * digit.height:
        # A flat bar may lie some way off. An upright mark there is a small digit.
        return gap < _NEAR and distance < max(piece.width - piece.height, 3 * digit.stroke)
    if -across > min(piece.width, digit.width) / 2 or -down < piece.height / 3:
        return gap < _OVER or whole.size < _TWO_DIGITS * digit.stroke
    # Side by side, they are two digits unless they nearly touch and are narrow together.
    return whole.width < whole.height and gap < _BESIDE * digit.height / piece.height


def separated(digits: list[Component]) -> list[Component]:
    """Cut each wide mark where least ink joins two tall parts, and near its middle."""
    # With no other digit to go by, a bold mark is more likely one wide digit.
    if len(digits) == 1 and digits[0].width < _TWO_DIGITS * digits[0].stroke:
        return digits
    return [part for mark in digits for part in _cut(mark)]


def _cut(mark: Component) -> list[Component]:
    if mark.width < _WIDEST * mark.height:
        return [mark]
    columns = np.arange(mark.height // 3, mark.width - mark.height // 3)
    cut = columns[np.argmin(10 * mark.mask.sum(axis=0)[columns] + abs(columns - mark.width / 2))]
    on_left = mark.points[:, 1] < mark.left + cut
    left = mark[on_left]
    right = mark[~on_left]
    crosses_twice = np.diff(mark.mask[:, cut]).sum() > 2 and mark.width < 2 * mark.height
    if crosses_twice or min(left.height, right.height) < _PART * mark.height:
        return [mark]
    return _cut(left) + _cut(right)


def in_reading_order(digits: list[Component]) -> list[Component]:
    """Follow each line from the left, digit by digit, so that it may slope."""
    lines: list[list[Component]] = []
    for digit in sorted(digits, key=lambda mark: mark.left + mark.right):
        line = min(lines, key=lambda line: _step_between(line[-1], digit), default=None)
        if line is None or _step_between(line[-1], digit) > 0.75:
            lines.append(line := [])
        line.append(digit)
    lines.sort(key=lambda line: line[0].middle)
    return [digit for line in lines for digit in line]


def _step_between(one: Component, other: Component) -> float:
    """Return how far apart their middles are in height, as a share of the taller one."""
    return abs(one.middle - other.middle) / max(one.height, other.height)
