"""From a photo, scan or drawing of one digit to a row like MNIST's."""

import os

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ._decoding import decode
from ._framing import frame
from ._ink import NoDigitError, find_digit


def prepare_digit(path_or_image: str | os.PathLike[str] | Image.Image) -> NDArray[np.float32]:
    """Return the digit in a picture as 784 pixels in [0, 1], in MNIST's form.

    That is light ink on black, fitted into 20 x 20, centred by mass in 28 x 28, with a
    like stroke width. The picture should hold one upright digit on a plain ground.

    Raises ``ValueError`` for a blank page, a file that Pillow cannot decode, or more
    than 120 megapixels, and ``OSError`` for a file that cannot be opened.

    >>> page = Image.new("L", (400, 300), "white")
    >>> page.paste(0, (50, 40, 53, 140))
    >>> x = prepare_digit(page)
    >>> x.shape, int(x.reshape(28, 28).any(axis=1).sum())
    ((784,), 20)
    """
    if not isinstance(path_or_image, str | os.PathLike | Image.Image):
        raise TypeError(
            f"expected a path or a Pillow image, got {type(path_or_image).__name__}. "
            "For an array, use PIL.Image.fromarray."
        )
    name = "the image" if isinstance(path_or_image, Image.Image) else os.fspath(path_or_image)
    try:
        return frame(find_digit(decode(path_or_image, name))).ravel()
    except NoDigitError:
        raise ValueError(f"{name} looks blank: no digit stands out from the page") from None
