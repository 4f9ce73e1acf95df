"""Rubbing out ruled and printed lines, and keeping the strokes that cross them."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ...inputs.arrays import Floats
from ._marks import Component

# Lines are sought in blocks 4 times as long as high, so they may climb at 14 degrees.
_MOST_BLOCKS = 700
# Lines are rules if they cross nearly the whole picture, or if this many cross a good part.
_WHOLE = 0.97
_FAMILY = 5
_GOOD_PART = 0.4
# In pixels. The strokes of a small, bold digit may cross its picture too.
_SHORTEST = 150
# Ink on a rule must be darker than the rule by this much.
_WAVER = 0.1
# The thickest rule that a stroke may cross, in pixels.
_BRIDGE = 17
# A blue pen's blue exceeds its red by this many levels more than the paper's does.
_BLUE = 40


def without_rules(ink: Floats) -> tuple[Floats, Floats]:
    """Return the ink that is left, and the darkness of the rules at each pixel."""
    # A narrow picture may be one digit, cropped so closely that its own strokes cross it.
    shortest = 2 * len(ink) if len(ink.T) < 0.75 * len(ink) else _SHORTEST
    rules = np.hypot(_level_rules(ink, shortest), _level_rules(ink.T, shortest).T)
    kept = ink > rules + np.minimum(rules / 3, _WAVER)
    # Beside a stroke, a rule's ink may be the stroke's own, where it crosses.
    kept |= ndimage.maximum_filter(ink > 2 * rules + _WAVER, _BRIDGE)
    return ink * kept, rules


def without_printed_lines(marks: list[Component], image: Image.Image) -> list[Component]:
    """Where the pen is blue, what is grey and crosses half the picture is a form's own box."""
    blue = np.asarray(image, np.float32) @ (-1, 0, 1)
    is_blue = ndimage.maximum_filter(blue > _BLUE + np.median(blue), 5)
    if sum(is_blue[*mark.points.T].mean() for mark in marks[:2]) < 1 / 3:
        return marks
    kept = ((m, is_blue[*m.points.T] | (m.size < max(image.size) / 2)) for m in marks)
    return [mark[chosen] for mark, chosen in kept if chosen.any()]


def _level_rules(ink: Floats, shortest: int) -> Floats:
    height, width = ink.shape
    rise = 1 + max(ink.shape) // _MOST_BLOCKS
    run = 4 * rise
    # Each block takes its darkest pixel, so that a dotted line is unbroken.
    blocks = np.maximum.reduceat(ink, range(0, height, rise))
    blocks = np.maximum.reduceat(blocks.T, range(0, width, run))
    lines = _path_opening(blocks, min(_GOOD_PART * max(ink.shape), _WHOLE * width) / run)
    on_line = lines[len(lines) // 2] > lines.max() / 10
    if np.diff(on_line).sum() < 2 * _FAMILY - 1:
        lines = _path_opening(blocks, max(_WHOLE * width, shortest) / run)
    return ndimage.maximum_filter(lines, 3).T.repeat(rise, 0).repeat(run, 1)[:height, :width]


def _path_opening(blocks: Floats, length: float) -> Floats:
    """Return the darkness that each block shares with a path down this many rows.

    Heijmans, Buckley and Talbot, "Path openings and closings" (2005).
    """
    blocks = np.pad((255 * blocks).astype(np.uint8), 1)
    level = blocks.copy()

    def nearby(values: Floats) -> Floats:
        return np.maximum(np.maximum(values[..., :-2], values[..., 2:]), values[..., 1:-1])

    # Find the darkest path that ends at each block, and then trace it back.
    for _ in range(int(length)):
        level[1:, 1:-1] = np.minimum(blocks[1:, 1:-1], nearby(level[:-1]))
    for row in reversed(range(len(blocks) - 1)):
        traced = np.minimum(blocks[row, 1:-1], nearby(level[row + 1]))
        level[row, 1:-1] = np.maximum(level[row, 1:-1], traced)
    return level[1:-1, 1:-1] / np.float32(255)
