"""Synthetic photos, scans and drawings of MNIST digits, for the tests and the benchmark."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from lecture_code._arrays import Floats

Random = np.random.Generator
Colour = tuple[int, int, int]


def _placed(ink: Image.Image, page: tuple[int, int], rng: Random) -> Image.Image:
    sheet = Image.new("L", page)
    left, top = rng.integers(np.subtract(page, ink.size))
    sheet.paste(ink, (left, top))
    return sheet


def _coverage(
    x: Floats, rng: Random, side: int = 0, page: tuple[int, int] = (640, 480)
) -> Image.Image:
    side = side or int(rng.integers(120, 440))
    digit = Image.fromarray((255 * x.reshape(28, 28)).astype(np.uint8))
    return _placed(digit.resize((side, side), Image.Resampling.BICUBIC), page, rng)


def _centre_line(x: Floats, side: int) -> Image.Image:
    """Trace the ridge of each stroke, as a fine pen would."""
    digit = Image.fromarray(x.reshape(28, 28)).resize((280, 280), Image.Resampling.BICUBIC)
    shape = np.asarray(digit) > 0.4
    corner = (
        np.array([[0, 1, 0], [0, 1, 1], [0, 0, 0]]),
        np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0]]),
    )
    edge = np.array([[1, 1, 1], [0, 1, 0], [0, 0, 0]]), np.array([[0, 0, 0], [0, 0, 0], [1, 1, 1]])
    shape = ndimage.gaussian_filter(shape[::2, ::2].astype(float), 2) > 0.45
    for _ in range(14):
        for turn in range(4):
            for hit, miss in (edge, corner):
                shape &= ~ndimage.binary_hit_or_miss(
                    shape, np.rot90(hit, turn), np.rot90(miss, turn)
                )
    line = Image.fromarray(ndimage.gaussian_filter(shape.astype(np.float32), 0.5))
    enlarged = np.asarray(line.resize((side, side), Image.Resampling.BICUBIC))
    return Image.fromarray(enlarged > 0.4).convert("L")


def _inked(coverage: Image.Image, ink: Colour, paper: Colour) -> Image.Image:
    return ImageOps.colorize(coverage, paper, ink)


@cache
def _grain(shape: tuple[int, ...]) -> Floats:
    return np.random.default_rng(0).standard_normal(shape, dtype=np.float32)


def photographed(page: Image.Image, rng: Random) -> Image.Image:
    """Add uneven light, dark corners, the edge of a shadow, and sensor noise."""
    v, u = np.mgrid[-1:1:96j, -1:1:128j]
    tilt, shadow = rng.uniform(-0.15, 0.15, 2), rng.normal(size=3)
    light = 0.85 + tilt[0] * u + tilt[1] * v - 0.08 * (u * u + v * v)
    light *= 0.9 + 0.1 * np.tanh(6 * (shadow[0] * u + shadow[1] * v + shadow[2]))
    lighting = Image.fromarray(light.astype(np.float32)).resize(
        page.size, Image.Resampling.BILINEAR
    )
    pixels = np.asarray(page) * np.asarray(lighting)[..., None]
    pixels += 8 * _grain(pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _transparent(coverage: Image.Image, ink: str) -> Image.Image:
    image = Image.new("RGB", coverage.size, ink)
    image.putalpha(coverage)
    return image


def _photo(x: Floats, rng: Random) -> Image.Image:
    return photographed(_inked(_coverage(x, rng), (40, 40, 60), (215, 210, 200)), rng)


def _sideways(x: Floats, rng: Random) -> Image.Image:
    image = _photo(x, rng).transpose(Image.Transpose.ROTATE_90)
    image.getexif()[0x0112] = 6
    return image


def _thin_pen(x: Floats, rng: Random) -> Image.Image:
    line = _placed(_centre_line(x, int(rng.integers(500, 1200))), (4000, 3000), rng)
    return photographed(_inked(line, (30, 40, 120), (235, 235, 230)), rng)


def _coloured(x: Floats, rng: Random) -> Image.Image:
    pens = [(220, 30, 30), (20, 60, 220), (0, 150, 60), (250, 200, 0)]
    papers = [(255, 255, 255), (255, 240, 170), (190, 225, 255)]
    return _inked(_coverage(x, rng), pens[rng.integers(4)], papers[rng.integers(3)])


def _scan(x: Floats, rng: Random) -> Image.Image:
    return ImageOps.invert(_coverage(x, rng))


#: Each form's file ending and its maker.
FORMS: dict[str, tuple[str, Callable[[Floats, Random], Image.Image]]] = {
    "dark on light": ("png", _scan),
    "light on dark": ("png", _coverage),
    "small, on a large page": (
        "png",
        lambda x, rng: ImageOps.invert(_coverage(x, rng, 56, (2400, 1800))),
    ),
    "coloured ink and paper": ("png", _coloured),
    "shading and noise": ("jpg", _photo),
    "the same, stored sideways": ("jpg", _sideways),
    "thin pen, 12 megapixels": ("jpg", _thin_pen),
    "black on transparent": ("png", lambda x, rng: _transparent(_coverage(x, rng), "black")),
    "white on transparent": ("png", lambda x, rng: _transparent(_coverage(x, rng), "white")),
    "palette": ("gif", lambda x, rng: _coloured(x, rng).quantize(16)),
    "16-bit": (
        "png",
        lambda x, rng: Image.fromarray(np.asarray(_scan(x, rng), np.uint16) * 200 + 9000),
    ),
}


def save_photo(x: Floats, form: str, folder: Path, seed: int) -> Path:
    ending, make = FORMS[form]
    image = make(x, np.random.default_rng(seed))
    path = folder / f"{seed}.{ending}"
    image.save(path, exif=image.getexif(), compress_level=1)
    return path
