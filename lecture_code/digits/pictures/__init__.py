"""From a photo, scan or drawing to rows like MNIST's. docs/pictures.md explains the stages."""

import os
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ._choosing import inside_the_page, unread_among, writing_among
from ._decoding import decode, inside_panel
from ._framing import frame
from ._grouping import in_reading_order, joined, separated
from ._ink import dark_on_light, darkness
from ._marks import Box, marks_in
from ._rules import without_printed_lines, without_rules

Picture = str | os.PathLike[str] | Image.Image

# The longer side is brought within these, in pixels.
_SIDES = 112, 1400


class FoundDigits(NamedTuple):
    """The digits in a picture. A box is (left, top, right, bottom), in pixels of ``image``."""

    #: The picture as it was searched: upright, and resized.
    image: Image.Image
    #: A row of 784 pixels for each digit, in reading order.
    X: NDArray[np.float32]
    #: Each digit's box.
    boxes: list[Box]
    #: The boxes of marks among the digits that could not be read.
    unread: list[Box]


def find_digits(path_or_image: Picture) -> FoundDigits:
    """Return the digits in a picture, and where they are. See ``prepare_digits``.

    >>> page = Image.new("L", (400, 300), "white")
    >>> page.paste(0, (50, 40, 56, 140))
    >>> find_digits(page).boxes
    [(49, 39, 57, 141)]
    """
    name = _name(path_or_image)
    image = decode(path_or_image, name)
    zoom = np.clip(max(image.size), *_SIDES) / max(image.size)
    image = image.resize([max(10, round(zoom * side)) for side in image.size], reducing_gap=1)
    image = inside_panel(image)
    grey = dark_on_light(image)
    marks = marks_in(*without_rules(darkness(grey)))
    marks = without_printed_lines(marks, image)
    if not (writing := writing_among(marks, grey)):
        raise ValueError(f"{name} shows no digit: it looks blank, but for any lines or specks")
    marks = inside_the_page(marks, grey)
    digits = joined(writing, marks)
    # Parts that have grown may now complete each other.
    digits = in_reading_order(separated(joined(digits, digits)))
    if unread := unread_among(marks, digits):
        warnings.warn(f"{name}: {len(unread)} of its marks could not be read", stacklevel=2)
    return FoundDigits(
        image, np.array([*map(frame, digits)]), [digit.box for digit in digits], unread
    )


def prepare_digits(path_or_image: Picture) -> NDArray[np.float32]:
    """Return every digit in a picture, in reading order, as rows of 784 pixels in [0, 1].

    Each has MNIST's form: light ink on black, fitted into 20 x 20, centred by mass in
    28 x 28, with a like stroke width. The digits must be upright. The paper may be ruled,
    squared, boxed or in shadow. It warns of any mark among the digits that it cannot read.

    Raises ``ValueError`` if there is no digit, for a file that is no picture or has several
    pages, or past 120 megapixels, and ``OSError`` for a file that cannot be opened.

    >>> page = Image.new("L", (400, 300), "white")
    >>> page.paste(0, (50, 40, 53, 140))
    >>> page.paste(0, (150, 40, 153, 140))
    >>> prepare_digits(page).shape
    (2, 784)
    """
    return find_digits(path_or_image).X


def prepare_digit(path_or_image: Picture) -> NDArray[np.float32]:
    """Return the one digit in a picture as 784 pixels. See ``prepare_digits``.

    Also raises ``ValueError`` if the picture holds more than one digit.

    >>> page = Image.new("L", (400, 300), "white")
    >>> page.paste(0, (50, 40, 53, 140))
    >>> x = prepare_digit(page)
    >>> x.shape, int(x.reshape(28, 28).any(axis=1).sum())
    ((784,), 20)
    """
    X = prepare_digits(path_or_image)
    if len(X) > 1:
        raise ValueError(
            f"{_name(path_or_image)} holds {len(X)} digits. Use prepare_digits to get all"
        )
    return X.ravel()


def _name(picture: Picture) -> str:
    if isinstance(picture, Image.Image):
        return "the image"
    if isinstance(picture, str | os.PathLike):
        return os.fspath(picture)
    raise TypeError("expected a path or a Pillow image. For an array, use PIL.Image.fromarray")
