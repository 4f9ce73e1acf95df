"""Which marks are writing. A mark is kept if it is clear, or if it is like one that is kept."""

import numpy as np

from ...inputs.arrays import Floats
from ._marks import Box, Component

# No digit is lower than this in pixels, or takes less of the paper's light.
_SMALLEST = 10
_PALEST = 0.13
# No digit's stroke is this many times as long as the digit is large.
_LONGEST = 8
# A clear mark is this many times as dark as the paper around it is uneven.
_CLEAR = 4
# That paper lies between these quantiles. Darker pixels are other ink.
_PAPER = (0.45, 0.9)
# A mark under this share of the typical darkness is a smudge.
_SMUDGE = 0.35
# Marks are alike if their heights, pens and darkness are each within this ratio.
_ALIKE = 0.55
# A mark is straight if its variance across is under this share of that along it.
_STRAIGHT = 0.07


def writing_among(marks: list[Component], grey: Floats) -> list[Component]:
    strokes = [mark for mark in marks if _may_be_a_digit(mark, max(grey.shape))]
    strokes = [mark for mark in strokes if not _is_a_frame(mark, strokes)]
    inner = inside_the_page(strokes, grey)
    contrast = {mark: mark.darkness / _unevenness_around(mark, grey) for mark in strokes}
    clear = [mark for mark in inner if contrast[mark] > _CLEAR]
    # With none, the writing may lie in a hard shadow, or touch the picture's border.
    clear = clear or [
        mark
        for mark in strokes
        if mark.darkness > 2 * _PALEST and (mark in inner or contrast[mark] > _CLEAR)
    ]
    if not clear:
        return []
    # A typical mark is as tall as those that hold most of the ink.
    clear.sort(key=lambda mark: mark.height)
    ink = np.cumsum([mark.darkness**2 * mark.length for mark in clear])
    typical = clear[np.searchsorted(ink, 0.7 * ink[-1])]
    # Specks, margins and the edges of a page pass for 1s, so a 1 must be like another digit.
    kept = [
        mark
        for mark in clear
        if mark is typical or (mark.darkness > _SMUDGE * typical.darkness and _is_curved(mark))
    ]
    for digit in kept:  # the list grows as it is read
        for mark in strokes:
            down, across = digit.gaps(mark)
            # In the same line. The less a mark stands out, the nearer it must be.
            is_next = down < -mark.height / 2 and across < min(5, 2 * contrast[mark]) * digit.height
            if mark not in kept and _is_like(mark, digit, is_next + (mark in clear)):
                kept.append(mark)
    return kept


def inside_the_page(marks: list[Component], grey: Floats) -> list[Component]:
    """Leave out what runs off the picture, unless it covers the middle, as in a close crop."""
    height, width = grey.shape
    return [
        mark
        for mark in marks
        if min(mark.top, mark.left, height - mark.bottom, width - mark.right) > 1
        or (mark.left < width / 2 < mark.right and (mark.height > 0.9 * height or _is_curved(mark)))
    ]


def unread_among(marks: list[Component], digits: list[Component]) -> list[Box]:
    """Find the marks that were left out, though they are near a digit, and as dark and large."""
    return [
        mark.box
        for mark in marks
        for digit in [min(digits, key=mark.gap)]
        if 0 <= mark.gap(digit) < 2 * digit.height
        and min(mark.darkness / digit.darkness, mark.size / digit.height) > _ALIKE
    ]


def _may_be_a_digit(mark: Component, side: int) -> bool:
    """It is no speck, dash, blot or tangle. A broad mark must be darker, or it is only a shadow."""
    is_dark = mark.darkness > _PALEST + 1.5 * mark.stroke / side
    return (
        is_dark
        and mark.height > max(_SMALLEST, mark.width / _LONGEST)
        and 2 * mark.stroke < mark.size > mark.length / _LONGEST
    )


def _is_a_frame(frame: Component, marks: list[Component]) -> bool:
    """Is it two to four sides of a box, with something in it?"""
    inset = abs(frame.points[:, [1, 0, 1, 0]] - frame.box).min(axis=1)
    return np.quantile(inset, 0.9) < frame.size / 10 and any(
        frame.height / 4 < mark.height < frame.height and frame.gap(mark) < -mark.width / 2
        for mark in marks
    )


def _unevenness_around(mark: Component, grey: Floats) -> float:
    """Return the spread of the paper near a mark, as a share of its brightness."""
    margin = mark.size // 2
    left, top, right, bottom = np.add(mark.box, (-margin, -margin, margin, margin)).clip(0)
    low, high = np.quantile(grey[top:bottom, left:right], _PAPER)
    return float(1 - low / (high + 2))


def _is_curved(mark: Component) -> bool:
    """Is it shaped like a digit other than 1: neither straight, nor a blot, nor lying flat?"""
    across, along = np.linalg.eigvalsh(np.cov(mark.points.T))
    return across > _STRAIGHT * along and mark.height > max(4 * mark.stroke, 0.7 * mark.width)


def _is_like(mark: Component, digit: Component, reasons: int) -> bool:
    """Is it about as tall, bold and dark? With two reasons to keep it, it may be twice as bold."""
    taller = mark.height / digit.height
    bolder = mark.stroke / digit.stroke
    darker = mark.darkness / digit.darkness
    return min(taller, 1 / taller, bolder, reasons / bolder, darker) > _ALIKE
