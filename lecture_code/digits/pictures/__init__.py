"""From a photo, scan or drawing to rows like MNIST's. docs/pictures.md explains the stages."""

import os

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ._decoding import decode
from ._framing import frame
from ._search import find_digits

Picture = str | os.PathLike[str] | Image.Image


def prepare_digits(path_or_image: Picture) -> NDArray[np.float32]:
    """Return every digit in a picture, in reading order, as rows of 784 pixels in [0, 1].

    Each has MNIST's form: light ink on black, fitted into 20 x 20, centred by mass in
    28 x 28, with a like stroke width. The digits must be upright, and must not touch each
    other. The paper may be ruled, squared, boxed or in shadow.

    Raises ``ValueError`` if there is no digit, for a file that is no picture, or past
    120 megapixels, and ``OSError`` for a file that cannot be opened.

    >>> page = Image.new("L", (400, 300), "white")
    >>> page.paste(0, (50, 40, 53, 140))
    >>> page.paste(0, (150, 40, 153, 140))
    >>> prepare_digits(page).shape
    (2, 784)
    """
    name = _name(path_or_image)
    outlines = find_digits(decode(path_or_image, name))
    if not outlines:
        raise ValueError(f"{name} shows no digit: it looks blank, or is not writing on plain paper")
    return np.array([frame(outline).ravel() for outline in outlines])


def prepare_digit(path_or_image: Picture) -> NDArray[np.float32]:
    """Return the one digit in a picture as 784 pixels. See ``prepare_digits``.

    Also raises ``ValueError`` if the picture holds more than one digit.

    >>> page = Image.new("L", (400, 300), "white")
    >>> page.paste(0, (50, 40, 53, 140))
    >>> x = prepare_digit(page)
    >>> x.shape, int(x.reshape(28, 28).any(axis=1).sum())
    ((784,), 20)
    """
    first, *others = prepare_digits(path_or_image)
    if others:
        raise ValueError(
            f"{_name(path_or_image)} holds {1 + len(others)} digits. Use prepare_digits to get all"
        )
    return first


def _name(picture: Picture) -> str:
    if isinstance(picture, Image.Image):
        return "the image"
    if isinstance(picture, str | os.PathLike):
        return os.fspath(picture)
    raise TypeError(
        f"expected a path or a Pillow image, got {type(picture).__name__}. "
        "For an array, use PIL.Image.fromarray."
    )
