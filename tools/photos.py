"""Synthetic photos, scans and drawings of MNIST digits, for the tests and the benchmark."""

from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageDraw, ImageOps
from scipy import ndimage
from skimage.morphology import skeletonize

from lecture_code.inputs.arrays import Floats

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
    digit = Image.fromarray(x.reshape(28, 28)).resize((140, 140), Image.Resampling.BICUBIC)
    shape = skeletonize(ndimage.gaussian_filter(np.asarray(digit), 1.5) > 0.4)
    shape = ndimage.binary_dilation(shape) if side < 500 else shape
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


def ruled(size: tuple[int, int], spacing: float, squared: bool, rng: Random) -> Image.Image:
    """Return notebook paper, with pale or dotted lines and perhaps a red margin."""
    page = Image.new("RGB", size, (240, 238, 230))
    # Real rules are far paler than a pen, unless they are dotted.
    colour, dots = [((190, 208, 228), 1), ((205, 205, 205), 1), ((140, 140, 150), 4)][
        rng.integers(3)
    ]
    is_line = (np.arange(max(size)) + rng.uniform(0, spacing)) % spacing < max(1, spacing / 45)
    is_dot = np.arange(max(size)) % dots < 2
    across = np.outer(is_line, is_dot)
    lines = across | across.T if squared else across
    page.paste(colour, mask=Image.fromarray(lines[: size[1], : size[0]]))
    if not squared and rng.random() < 0.5:
        margin = [(size[0] / 14, 0), (size[0] / 14, size[1])]
        ImageDraw.Draw(page).line(margin, (230, 160, 165), 2)
    return page


def _written(paper: Image.Image, coverage: Image.Image, rng: Random) -> Image.Image:
    pen = [(35, 35, 45), (40, 55, 150), (115, 115, 120)][rng.integers(3)]  # the last is pencil
    return ImageChops.multiply(paper, _inked(coverage, pen, (255, 255, 255)))


def tilted(page: Image.Image, rng: Random) -> Image.Image:
    """Turn the page a few degrees, and crop to what is still paper."""
    turned = page.rotate(rng.uniform(-5, 5), Image.Resampling.BICUBIC)
    return ImageOps.crop(turned, max(page.size) // 20)


def _in_the_middle(x: Floats, rng: Random) -> Image.Image:
    line = _placed(_centre_line(x, int(rng.integers(200, 380))), (480, 400), rng)
    return ImageOps.expand(line, (110, 90))


def _on_lines(squared: bool, x: Floats, rng: Random) -> Image.Image:
    line = _in_the_middle(x, rng)
    paper = ruled(line.size, rng.uniform(60, 130 if squared else 220), squared, rng)
    return photographed(tilted(_written(paper, line, rng), rng), rng)


def _boxed(x: Floats, rng: Random) -> Image.Image:
    line = ImageOps.expand(_centre_line(x, 300), 70)
    corners = np.array([(40, 40), (400, 40), (400, 400), (40, 400)]) + rng.integers(-5, 6, (4, 2))
    ImageDraw.Draw(line).polygon(corners.ravel().tolist(), None, 255, int(rng.integers(2, 7)))
    return photographed(_written(Image.new("RGB", line.size, "ivory"), line, rng), rng)


def _on_a_form(x: Floats, rng: Random) -> Image.Image:
    """A blue digit, cut from a scan with one or two sides of its grey box."""
    page = _inked(_centre_line(x, 280), (70, 90, 200), (255, 255, 255))
    near = int(rng.integers(10, 40))
    far = 280 - near
    corners = np.roll([(near, near), (far, near), (far, far), (near, far)], rng.integers(4), axis=0)
    path = corners[: rng.integers(2, 4)].ravel().tolist()
    ImageDraw.Draw(page).line(path, (int(rng.integers(90, 190)),) * 3, 5)
    return page.reduce(2)


def _at_a_shadows_edge(x: Floats, rng: Random) -> Image.Image:
    line = _in_the_middle(x, rng)
    v, u = np.mgrid[: line.height, : line.width] - np.reshape(line.size[::-1], (2, 1, 1)) / 2
    angle = rng.uniform(0, 2 * np.pi)
    distance = u * np.cos(angle) + v * np.sin(angle) - rng.uniform(-60, 60)
    light = 0.8 + 0.2 * np.tanh(distance / rng.uniform(2, 12))
    page = np.asarray(_written(Image.new("RGB", line.size, "ivory"), line, rng))
    return photographed(Image.fromarray((page * light[..., None]).astype(np.uint8)), rng)


def _plotted(x: Floats, rng: Random) -> Image.Image:
    figure, file = Figure(), BytesIO()
    figure.subplots().imshow(x.reshape(28, 28), ["gray", "gray_r", "viridis"][rng.integers(3)])
    figure.savefig(file, format="png")
    return Image.open(file)


def sheet(X: Floats, rng: Random, columns: int = 5, width: int = 2000) -> Image.Image:
    """Photograph rows of large and small digits on a notebook page, which may lie on a desk."""
    size, cell = (width, width * 3 // 4), int(width * rng.uniform(0.45, 0.68) / max(columns, 4))
    line = Image.new("L", size)
    for number, x in enumerate(X):
        row, column = divmod(number, columns)
        left, top = np.array([column, 1.1 * row]) * cell + width / 6 + rng.normal(0, cell / 25, 2)
        digit = _centre_line(x, int(cell * rng.choice([0.5, 0.8, 0.9, 1])))
        line.paste(digit, (int(left), int(top + (cell - digit.height) / 2)), digit)
    paper = ruled(size, width / rng.uniform(14, 28), rng.random() < 0.4, rng)
    page = _written(paper, line, rng)
    if rng.random() < 0.5:
        return photographed(tilted(page, rng), rng)
    wood = ndimage.zoom(rng.normal(0, 14, (120, 8)), (size[1] / 120, size[0] / 8), order=1)
    desk = Image.fromarray((wood[..., None] + (120, 85, 55)).clip(0, 255).astype(np.uint8))
    small = page.convert("RGBA").resize((width * 4 // 5, width * 3 // 5))
    small = small.rotate(rng.uniform(-6, 6), Image.Resampling.BICUBIC, expand=True)
    desk.paste(small, (width // 16, width // 32), small)
    return photographed(desk, rng)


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
    "ruled paper": ("jpg", partial(_on_lines, False)),
    "squared paper": ("jpg", partial(_on_lines, True)),
    "in a box": ("jpg", _boxed),
    "blue, beside a form's grey box": ("png", _on_a_form),
    "at a shadow's edge": ("jpg", _at_a_shadows_edge),
    "a Matplotlib figure": ("png", _plotted),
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
