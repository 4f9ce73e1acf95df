"""Any picture that Pillow reads, HEIC included, as an upright, opaque image."""

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError
from PIL.TiffImagePlugin import TiffImageFile

MAX_MEGAPIXELS = 120
# In grey levels: a difference that is plainly ink, and not noise.
_PLAIN_INK = 48

if sys.version_info < (3, 15):  # as in pyproject.toml
    from pi_heif import register_heif_opener

    register_heif_opener()


def decode(source: str | os.PathLike[str] | Image.Image, name: str) -> Image.Image:
    too_large = ValueError(f"{name} is too large: the limit is {MAX_MEGAPIXELS} megapixels")
    with warnings.catch_warnings(action="ignore"):
        try:
            image = source if isinstance(source, Image.Image) else _opened(source, name)
        except Image.DecompressionBombError:
            raise too_large from None
        if image.width * image.height > MAX_MEGAPIXELS * 1e6:
            raise too_large
        try:
            image = image.copy()
        except (EOFError, OSError, SyntaxError, ValueError) as error:
            raise ValueError(f"{name} is a damaged image: {error}") from None
        # Metadata is often broken. Pillow turns the picture before it fails to write that back.
        with suppress(Exception):
            ImageOps.exif_transpose(image, in_place=True)
    return _plain(image)


def _opened(source: str | os.PathLike[str], name: str) -> Image.Image:
    path = Path(source).expanduser()
    try:
        image = Image.open(path)
    except FileNotFoundError:
        there = sorted(
            each.name
            for each in path.parent.glob("*")
            if each.suffix.lower() in Image.registered_extensions()
        )
        raise FileNotFoundError(
            f"{name}: No such file. The pictures there: {', '.join(there[:10])}"
        ) from None
    except UnidentifiedImageError:
        raise ValueError(
            f"{name} is not an image that Pillow can read. Save it as PNG or JPEG"
        ) from None
    if isinstance(image, TiffImageFile) and image.is_animated:
        raise ValueError(f"{name} has several pages. Save each as a picture of its own")
    return image


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion clips at 255, which would blank a 16-bit scan.
        values = np.nan_to_num(np.asarray(image))
        image = Image.fromarray(np.interp(values, (values.min(), values.max()), (0, 255)))
    if not image.has_transparency_data:
        return image.convert("RGB")
    # What is visible is either a sheet with ink on it, or the ink alone, of any colour.
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    visible = ImageStat.Stat(image.convert("L"), alpha.point(lambda value: value // 255))
    sheet = Image.new("RGB", image.size, (visible.median[0],) * 3)
    sheet.paste(image, mask=alpha)
    if np.ptp(visible.extrema) > _PLAIN_INK and np.asarray(alpha).mean() > 255 / 4:
        return sheet
    return alpha.convert("RGB")


def inside_panel(image: Image.Image) -> Image.Image:
    """Crop a screen's picture to its panel, such as Matplotlib's, and so leave out the labels."""
    grey = np.asarray(image.convert("I"))
    marked = abs(grey - grey[0, 0]) > _PLAIN_INK
    rows = np.flatnonzero(marked.mean(axis=1) > 1 / 3)
    columns = np.flatnonzero(marked.mean(axis=0) > 1 / 3)
    if not (rows.any() and columns.any()) or marked[[0, -1]].any() or marked[:, 0].any():
        return image
    top, bottom = rows[[0, -1]].tolist()
    left, right = columns[[0, -1]].tolist()
    is_boxed = marked[[top, bottom], left:right].all() and marked[top:bottom, [left, right]].all()
    if is_boxed and min(bottom - top, right - left) > 100:  # a smaller one may be a bold digit
        return image.crop((left + 4, top + 4, right - 3, bottom - 3))
    return image
