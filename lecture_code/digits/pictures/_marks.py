"""Connected patches of ink."""

from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ...inputs.arrays import Floats

Box = tuple[int, int, int, int]

# Ink is this many times as dark as this quantile of the picture, which is the paper's grain.
_ABOVE_GRAIN = 6
_GRAIN = 0.7
# It is also at least this share of the darkest ink.
_FAINTEST = 0.11
# A stroke ends where the ink falls to this share of its darkest.
_EDGE = 0.33
# Sheets hold hundreds of digits at most. Smaller marks than these are dust or texture.
_MOST_MARKS = 2000
# Distances between marks are measured on this many points of each.
_MOST_POINTS = 300


@dataclass(eq=False)
class Component:
    """The row and column of each pixel of a mark, and how much darker it is than any rule."""

    points: NDArray[np.intp]
    ink: Floats

    def __post_init__(self) -> None:
        self.top, self.left = self.points.min(axis=0).tolist()
        self.bottom, self.right = (self.points.max(axis=0) + 1).tolist()
        self.box = self.left, self.top, self.right, self.bottom
        self.height = self.bottom - self.top
        self.width = self.right - self.left
        self.middle = self.top + self.height / 2
        self.size = max(self.height, self.width)
        self.sample = self.points[:: 1 + len(self.points) // _MOST_POINTS]
        self.darkness: float = self.ink.max()

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """Its box, with one blank pixel all round."""
        mask = np.zeros((self.height, self.width), bool)
        mask[*(self.points - (self.top, self.left)).T] = True
        return np.pad(mask, 1)

    @cached_property
    def length(self) -> float:
        """A long stroke's length is half its perimeter, which is 0.8 of that along the grid."""
        return float(np.diff(self.mask).sum() + np.diff(self.mask.T).sum()) * 0.4

    @cached_property
    def stroke(self) -> float:
        """The pen's width."""
        return len(self.ink) / self.length

    def gaps(self, other: "Component") -> tuple[int, int]:
        """Return the space between two boxes, down and across. An overlap is negative."""
        return (
            max(self.top, other.top) - min(self.bottom, other.bottom),
            max(self.left, other.left) - min(self.right, other.right),
        )

    def gap(self, other: "Component") -> int:
        return max(self.gaps(other))

    def __add__(self, other: "Component") -> "Component":
        return Component(np.vstack([self.points, other.points]), np.hstack([self.ink, other.ink]))

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "Component":
        return Component(self.points[chosen], self.ink[chosen])


def marks_in(ink: Floats, rules: Floats) -> list[Component]:
    """List the marks, largest first. Each is cut at its own level, for pencil beside pen."""
    grain = _ABOVE_GRAIN * np.quantile(ink[::3, ::3], _GRAIN)
    level = np.clip(grain, _FAINTEST * ink.max(), ink.max() / 2)
    labels, _ = ndimage.label(ink > level, np.ones((3, 3)))
    places = ndimage.value_indices(labels, ignore_value=0).values()
    largest = nlargest(_MOST_MARKS, places, key=np.size)
    return [
        Component(np.transpose(place), ink[place] - 2 * rules[place])[
            ink[place] > _EDGE * ink[place].max()
        ]
        for place in largest
    ]
