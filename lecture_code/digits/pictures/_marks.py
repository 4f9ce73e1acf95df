"""Connected patches of ink."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from skimage.measure import label, perimeter

from ...inputs.arrays import Floats
from ._ink import FAINTEST

Mask = NDArray[np.bool_]

# A stroke ends where the ink falls to this share of its darkest.
_EDGE = 0.33
# Ink must stand this many times above the paper's grain.
_ABOVE_GRAIN = 4
# Sheets hold hundreds of digits at most. Lighter marks than these are dust or texture.
_MOST_MARKS = 1000
_OUTLINE_SIDE = 160


@dataclass(eq=False)
class Component:
    """Ink that is 0 outside the mark, and where its top left corner lies in the picture."""

    ink: Floats
    top: int
    left: int

    def __post_init__(self) -> None:
        self.height, self.width = self.ink.shape
        self.box = self.top, self.left, self.top + self.height, self.left + self.width
        self.slices = slice(self.top, self.box[2]), slice(self.left, self.box[3])
        self.weight, self.peak = float(self.ink.sum()), float(self.ink.max())

    @cached_property
    def length(self) -> float:
        """A long stroke's length is half its perimeter."""
        return max(1.0, float(perimeter(ndimage.binary_closing(np.pad(self.ink > 0, 2)))) / 2)

    @property
    def stroke(self) -> float:
        return np.count_nonzero(self.ink) / self.length

    @property
    def is_narrow(self) -> bool:
        return self.width < self.height / 4

    def joined(self, other: "Component") -> "Component":
        top, left = min(self.top, other.top), min(self.left, other.left)
        bottom, right = np.maximum(self.box[2:], other.box[2:])
        ink = np.zeros((bottom - top, right - left), np.float32)
        for mark in (self, other):
            ink[mark.top - top :, mark.left - left :][: mark.height, : mark.width] += mark.ink
        return Component(ink, top, left)


def marks_in(ink: Floats) -> list[Component]:
    """List the marks, heaviest first. Each is cut at its own level, for pencil beside pen."""
    grain = np.quantile(ink[::3, ::3], 0.7) * 2  # a standard deviation, above a median of 0
    inked = ink > max(FAINTEST, min(_ABOVE_GRAIN * grain, ink.max() / 2))
    patches, values = label(inked)[inked], ink[inked]
    peaks = np.zeros(patches.max(initial=0) + 1, np.float32)
    np.maximum.at(peaks, patches, values)
    inked[inked] = values > _EDGE * peaks[patches]
    labels = label(inked)
    heaviest = np.argsort(-np.bincount(labels[inked], ink[inked])[1:])[:_MOST_MARKS]
    places = ndimage.find_objects(labels)
    return [
        Component(
            ink[places[k]] * (labels[places[k]] == k + 1), places[k][0].start, places[k][1].start
        )
        for k in heaviest
    ]


def surroundings(marks: list[Component], margin: int) -> tuple[slice, slice]:
    """Return the rows and columns that hold the marks, and a margin around them."""
    corners = np.reshape([mark.box for mark in marks], (-1, 2))
    (top, left), (bottom, right) = np.maximum(0, corners.min(0) - margin), corners.max(0) + margin
    return slice(top, bottom), slice(left, right)


def outline(mark: Component) -> Mask:
    """Return the mark's shape, smoothly enlarged or reduced to about 160 pixels."""
    ink = Image.fromarray(np.pad(mark.ink > 0, 2).astype(np.float32))
    zoom = _OUTLINE_SIDE / max(ink.size)
    size = max(1, round(ink.width * zoom)), max(1, round(ink.height * zoom))
    shape = np.asarray(ink.resize(size, Image.Resampling.BILINEAR))
    return shape > min(0.5, zoom / 2) * shape.max()
