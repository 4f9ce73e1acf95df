"""The stages that find digits, in their order."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ...inputs.arrays import Floats
from ._ground import Ground
from ._grouping import grouped, in_reading_order
from ._ink import in_grey, ink_in
from ._judging import (
    is_a_pen_stroke,
    is_an_edge_of_the_picture,
    stands_out,
    the_main_ones,
    with_their_like,
)
from ._lines import without_boxes, without_rules
from ._marks import Component, Mask, marks_in, outline, surroundings
from ._page import inside_panel, with_margin

# The longer side at which to look, and the widest ink as a share of it: for a pen on a
# sheet, for a marker, and for a digit as bold as MNIST's boldest.
_SCALES = [(1400, 1 / 24), (480, 1 / 8), (200, 1 / 3)]
# The finest view wins if it finds this share of the best one's outline.
_GOOD_ENOUGH = 0.7
# A digit this many pixels high has lost detail, and is looked at again in the original.
_COARSE = 40
_SMALLEST_PICTURE = 8


class _Reading(NamedTuple):
    digits: list[Component]
    zoom: float
    score: float


def find_digits(image: Image.Image) -> list[Mask]:
    """Return each digit's outline, in reading order."""
    if min(image.size) < _SMALLEST_PICTURE:
        return []
    image = with_margin(inside_panel(image))
    digits, zoom, _ = _best_reading(image)
    if digits and zoom < 1 and (height := max(digit.height for digit in digits)) < _COARSE:
        rows, columns = surroundings(digits, 2 * height)
        box = np.array([columns.start, rows.start, columns.stop, rows.stop])
        closer = _best_reading(
            image.crop(tuple(np.clip(box / zoom, 0, 2 * image.size).tolist()))
        ).digits
        digits = closer if len(closer) > _GOOD_ENOUGH * len(digits) else digits
    return [outline(digit) for digit in in_reading_order(digits)]


def _best_reading(image: Image.Image) -> _Reading:
    """Neither the ink's width nor its shade is known, so try each."""
    readings = []
    for side, widest in _SCALES:
        zoom = np.clip(max(image.size), _SCALES[-1][0], side) / max(image.size)
        size = max(1, round(image.width * zoom)), max(1, round(image.height * zoom))
        image_here = image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1.5)
        for dark in (True, False):
            digits, edge = _digits_in(in_grey(image_here, dark), int(widest * max(size)))
            readings.append(_Reading(digits, zoom, edge / zoom))
    best = max(reading.score for reading in readings)
    return next(reading for reading in readings if reading.score >= _GOOD_ENOUGH * best)


def _digits_in(grey: Floats, window: int) -> tuple[list[Component], float]:
    """Also return the total strength of the edges that the digits account for."""
    everything = ink_in(grey, window)
    ink = without_boxes(without_rules(everything))
    strokes = [mark for mark in grouped(marks_in(ink)) if is_a_pen_stroke(mark, window)]
    clear = [m for m in strokes if stands_out(m, grey) and not is_an_edge_of_the_picture(m, grey)]
    if clear:
        ground = Ground(grey, rubbed_out=everything - ink)
        digits = the_main_ones(ground.on_plain_paper(clear), ink.shape)
        digits = ground.without_scraps_of_lines(digits)
        if digits and ground.is_clear_around(digits):
            digits = with_their_like(digits, strokes)
            return digits, ground.edges_of(digits)
    return [], 0
