"""Any picture that Pillow reads, HEIC included, as an upright, opaque image in mode L or RGB."""

import os
import struct
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

MAX_PIXELS = 120_000_000
_ENDINGS = {".bmp", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_MOST_LISTED = 12

if sys.version_info < (3, 15):  # as in pyproject.toml
    from pi_heif import register_heif_opener

    register_heif_opener()


def decode(source: str | os.PathLike[str] | Image.Image, name: str) -> Image.Image:
    if isinstance(source, Image.Image):
        return _plain(source, name)
    path = Path(source).expanduser()
    if not path.exists():
        raise _not_found(name, path.parent)
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file)
            if image.width * image.height <= MAX_PIXELS:
                image.load()
        except Image.DecompressionBombError:
            raise _too_large(name) from None
        except UnidentifiedImageError:
            raise ValueError(
                f"{name} is not an image that Pillow can read. Save it as PNG or JPEG"
            ) from None
        except (EOFError, OSError, SyntaxError, ValueError) as error:
            raise ValueError(f"{name} is a damaged image: {error}") from None
        return _plain(image, name)


def _not_found(name: str, folder: Path) -> FileNotFoundError:
    pictures = sorted(path.name for path in folder.glob("*") if path.suffix.lower() in _ENDINGS)
    listed = ", ".join(pictures[:_MOST_LISTED] + ["..."] * (len(pictures) > _MOST_LISTED))
    there = f"The pictures there are {listed}" if pictures else "No pictures are there"
    return FileNotFoundError(f"{name}: No such file. {there}")


def _too_large(name: str) -> ValueError:
    return ValueError(f"{name} is too large: the limit is {MAX_PIXELS // 10**6} megapixels")


def _plain(image: Image.Image, name: str) -> Image.Image:
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(name)
    image = _upright(image)
    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion clips at 255, which would blank a 16-bit scan.
        values = np.nan_to_num(np.array(image, dtype=np.float32), copy=False)
        values -= values.min(initial=0)
        values *= 255 / (values.max(initial=0) or 1)
        return Image.fromarray(values.round().astype(np.uint8))
    if image.has_transparency_data:
        return _opaque(image.convert("RGBA"))
    return image if image.mode in ("L", "RGB") else image.convert("RGB")


def _upright(image: Image.Image) -> Image.Image:
    """Obey the orientation tag and nothing else: the rest of the metadata is often broken."""
    image.load()
    orientation = 1
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError, struct.error):
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if orientation == 1:
        return image
    bare = image.copy()
    bare.info = {key: value for key, value in image.info.items() if key == "transparency"}
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(bare)


def _opaque(image: Image.Image) -> Image.Image:
    """What is visible is either the ink alone, of any colour, or a sheet with ink on it."""
    alpha = image.getchannel("A")
    box = alpha.getbbox()
    if box is None:
        return alpha
    sample = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST, box))
    solid = sample[sample[..., 3] > 0.9 * sample[..., 3].max()][:, :3]
    if len(solid) < 0.45 * 256 * 256:
        return alpha
    paper = np.median(solid, axis=0).astype(int)
    sheet = Image.new("RGB", image.size, tuple(paper))
    sheet.paste(image, mask=alpha)
    has_marks = np.ptp(sheet.getextrema(), axis=1).max() > 40
    return sheet if has_marks else alpha
