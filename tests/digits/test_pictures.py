import shutil
import struct
import sys
from importlib import resources
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps
from scipy import ndimage

from lecture_code import prepare_digit, prepare_digits
from lecture_code.digits.pictures import _search
from tools.photos import FORMS, photographed, ruled, save_photo, sheet, tilted


@pytest.fixture
def seven():
    page = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(page).line([(60, 50), (140, 50), (90, 180)], "black", width=4)
    return page


@pytest.mark.parametrize("form", FORMS)
def test_synthetic_photos_are_read(form, mnist, best_model, tmp_path):
    count = 2 if "megapixels" in form else 8
    X, y = mnist.X_train[50_000:][:count], mnist.y_train[50_000:][:count]
    rows = [prepare_digit(save_photo(x, form, tmp_path, seed)) for seed, x in enumerate(X)]
    assert best_model.predict(rows).tolist() == y.tolist()


def test_the_result_has_mnists_form(seven, mnist):
    x = prepare_digit(seven)
    assert (x.dtype, x.min(), x.max()) == (np.float32, 0, 1)
    assert x.reshape(28, 28).any(axis=1).sum() == 20
    assert ndimage.center_of_mass(x.reshape(28, 28)) == pytest.approx((14, 14), abs=0.5)
    assert x.sum() == pytest.approx(mnist.X_train[mnist.y_train == 7].sum(1).mean(), rel=0.3)


@pytest.mark.parametrize(
    "change",
    [
        *(lambda page, mode=mode: page.convert(mode) for mode in ["1", "LA", "RGBA", "CMYK", "F"]),
        lambda page: ImageOps.expand(page.convert("RGBA"), 90, (0, 0, 0, 0)),
        lambda page: page.crop(ImageOps.invert(page).getbbox()),
        lambda page: ImageOps.colorize(page.convert("L"), (255, 0, 0), (0, 130, 0)),
    ],
)
def test_modes_margins_and_equally_bright_colours_change_little(seven, change):
    assert np.corrcoef(prepare_digit(change(seven)), prepare_digit(seven))[0, 1] > 0.8


@pytest.mark.parametrize("seed", range(6))
def test_a_blank_photo_is_refused(seed):
    page = photographed(Image.new("RGB", (640, 480), "ivory"), np.random.default_rng(seed))
    with pytest.raises(ValueError, match="no digit"):
        prepare_digit(page)


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "I;16", "P"])
@pytest.mark.parametrize("size", [(1, 1), (28, 28), (3000, 9)])
def test_an_empty_image_is_refused(mode, size):
    with pytest.raises(ValueError, match="no digit"):
        prepare_digit(Image.new(mode, size))


def test_bad_files_are_named(tmp_path, seven):
    seven.save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:300])
    (tmp_path / "text.png").write_text("not a picture")
    Image.new("1", (12_000, 11_000)).save(tmp_path / "large.png")
    Image.new("1", (20_000, 20_000)).save(tmp_path / "vast.png")
    causes = {"cut": "damaged", "text": "not an image", "large": "120 mega", "vast": "120 mega"}
    for name, cause in causes.items():
        with pytest.raises(ValueError, match=f"{name}.png.*{cause}"):
            prepare_digit(tmp_path / f"{name}.png")
    with pytest.raises(TypeError, match="fromarray"):
        prepare_digit(np.zeros((28, 28)))


def written(strokes, size=(600, 400), width=5, paper="white"):
    page = Image.new("RGB", size, paper)
    for stroke in strokes:
        ImageDraw.Draw(page).line(stroke, "black", width, "curve")
    return page


FOUR = [[(130, 100), (100, 200), (165, 200)], [(178, 105), (174, 280)]]
FIVE = [[(120, 110), (110, 180), (170, 185), (180, 250), (110, 275)], [(150, 100), (220, 92)]]
TWO = [[(260, 130), (300, 100), (345, 130), (260, 280), (355, 280)]]


@pytest.mark.parametrize(
    ("strokes", "digits"), [(FOUR, [4]), (FIVE, [5]), (FOUR + TWO, [4, 2]), (FIVE + TWO, [5, 2])]
)
def test_loose_strokes_make_one_digit_and_neighbours_two(strokes, digits, wide_model):
    assert wide_model.predict(prepare_digits(written(strokes))).tolist() == digits


def test_prepare_digit_refuses_a_sheet_and_names_prepare_digits():
    with pytest.raises(ValueError, match=r"2 digits.*prepare_digits"):
        prepare_digit(written(FOUR + TWO))


@pytest.mark.parametrize(("seed", "columns"), [(0, 5), (1, 5), (2, 10), (5, 4), (19, 5)])
def test_a_synthetic_sheet_is_read_in_order(seed, columns, mnist, wide_model):
    X = mnist.X_train[[np.flatnonzero(mnist.y_train == k)[1] for k in range(10)]]
    rows = prepare_digits(sheet(X, np.random.default_rng(seed), columns))
    assert wide_model.predict(rows).tolist() == list(range(10))


@pytest.mark.parametrize("seed", range(6))
def test_blank_notebook_paper_is_refused(seed):
    rng = np.random.default_rng(seed)
    with pytest.raises(ValueError, match="no digit"):
        prepare_digits(photographed(ruled((900, 700), rng.uniform(30, 200), seed % 2, rng), rng))


@pytest.mark.parametrize("seed", [11, 15])
def test_scraps_of_a_tilted_grid_are_not_ones(seed):
    rng = np.random.default_rng(seed)
    page = tilted(ruled((900, 700), rng.uniform(25, 250), True, rng), rng)
    with pytest.raises(ValueError, match="no digit"):
        prepare_digits(photographed(page, rng))


def test_a_faint_1_at_a_shadows_edge_stays_in_its_line():
    twos = [[(x + 110 * k - 240, y // 2) for x, y in TWO[0]] for k in range(3)]
    page = written([*twos, [(380, 50), (376, 140)]], width=3).point(lambda value: 150 + value // 3)
    shade = Image.new("RGB", page.size, "white")
    shade.paste((110, 110, 110), (370, 0, 600, 400))
    assert len(prepare_digits(ImageChops.multiply(page, shade))) == 4


def test_the_grain_of_a_desk_is_not_a_digit(mnist, tmp_path):
    sheet(mnist.X_train[50_010:50_020], np.random.default_rng(1)).save(tmp_path / "sheet.jpg")
    assert len(prepare_digits(tmp_path / "sheet.jpg")) == 10


def photo_of(thing):
    return Image.open(resources.files("skimage") / "data" / f"{thing}.png")


@pytest.mark.parametrize("thing", ["chelsea", "coffee", "coins", "astronaut", "motorcycle_left"])
def test_a_photo_of_something_else_is_refused(thing):
    with pytest.raises(ValueError, match="no digit"):
        prepare_digits(photo_of(thing))


def on_black_lines():
    lines = [[(0, y), (600, y + 20)] for y in range(20, 400, 45)]
    return written(TWO + lines, width=5)


def labelled_panel():
    page = written([*TWO, [(200, 40), (420, 40), (420, 340), (200, 340), (200, 40)]], width=3)
    ImageDraw.Draw(page).text((60, 100), "5", "black", font_size=180)
    return page


def tight():
    page = written(TWO, width=20)
    return page.crop(ImageOps.invert(page).getbbox())


def banded():
    page = written(TWO)
    shade = written([[(100, -50), (520, 450)]], width=90).point(lambda value: 128 + value // 2)
    return ImageChops.multiply(page, shade)


def beside_a_lit_strip():
    page = written(TWO, paper="grey", width=2)
    page.paste("white", (90, 15, 102, 385))
    page.paste((40, 30, 20), (0, 0, 90, 400))
    return page


def boxed():
    return written([*TWO, [(215, 60), (400, 66), (394, 320), (208, 312), (215, 60)]])


def with_a_scribble():
    return written([*TWO, [(450 + 110 * (k % 2), 110 + 9 * k) for k in range(19)]], width=3)


def with_a_label():
    page = written(TWO)
    ImageDraw.Draw(page).text((500, 330), "7", "black", font_size=45)
    return page


@pytest.mark.parametrize(
    ("stage", "bypass", "picture"),
    [
        ("inside_panel", lambda image: image, labelled_panel),
        ("with_margin", lambda image: image, tight),
        ("without_rules", lambda ink: ink, on_black_lines),
        ("stands_out", lambda *_: True, beside_a_lit_strip),
        ("without_boxes", lambda ink: ink, boxed),
        ("the_main_ones", lambda marks, shape: marks, with_a_label),
        ("ink_in", lambda grey, window: 1 - grey / grey.max(), banded),
        (
            "is_a_pen_stroke",
            lambda *_: True,
            with_a_scribble,
        ),
        (
            "is_an_edge_of_the_picture",
            lambda *_: False,
            lambda: written([*TWO, [(15, 90), (15, 270)]]),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_stage_is_needed_to_find_just_the_2(stage, bypass, picture, monkeypatch):
    def finds_it():
        try:
            return np.corrcoef(prepare_digit(picture()), clean)[0, 1] > 0.75
        except ValueError:
            return False

    clean = prepare_digit(written(TWO))
    assert finds_it()
    monkeypatch.setattr(_search, stage, bypass)
    assert not finds_it()


def test_a_small_digit_on_a_huge_page_keeps_its_detail():
    page = Image.new("RGB", (6000, 4000), "white")
    page.paste(written(TWO).reduce(3), (900, 700))
    assert np.corrcoef(prepare_digit(page), prepare_digit(written(TWO)))[0, 1] > 0.95


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="pi-heif has no wheel")
@pytest.mark.parametrize("name", ["digit.heic", "digit.jpg"])
def test_heic_is_read_whatever_its_name(name, seven, tmp_path):
    shutil.copy(Path(__file__).parent / "synthetic_seven.heic", tmp_path / name)
    assert np.corrcoef(prepare_digit(tmp_path / name), prepare_digit(seven))[0, 1] > 0.95


@pytest.mark.filterwarnings("error")
def test_broken_metadata_does_not_stop_a_picture(seven, tmp_path):
    orientation, text_resolution = (0x112, 3, 1, b"\6\0\0\0"), (0x11A, 2, 3, b"72\0\0")
    entries = b"".join(struct.pack("<HHI4s", *entry) for entry in (orientation, text_resolution))
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0" + entries + bytes(4)
    seven.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "turned.jpg", exif=exif)
    seven.save(tmp_path / "junk.png", exif=b"not EXIF at all")
    seven.save(tmp_path / "cut.jpg", exif=exif[:20])
    for path in tmp_path.iterdir():
        assert np.corrcoef(prepare_digit(path), prepare_digit(seven))[0, 1] > 0.95


def test_a_wrong_name_lists_the_pictures_that_are_there(tmp_path):
    for name in ("IMG_1.HEIC", "notes.txt", "sheet.jpg"):
        (tmp_path / name).touch()
    with pytest.raises(FileNotFoundError, match=r"shet.jpg: .* are IMG_1.HEIC, sheet.jpg$"):
        prepare_digits(tmp_path / "shet.jpg")


@pytest.mark.parametrize("band", [(0, 150, 600, 260), (290, 0, 340, 400), (200, 0, 420, 400)])
def test_a_bold_digit_under_a_hard_band_of_shadow(band):
    page, shade = written(TWO, width=18), Image.new("RGB", (600, 400), "white")
    shade.paste((125, 125, 125), band)
    shaded = ImageChops.multiply(page, shade)
    assert np.corrcoef(prepare_digit(shaded), prepare_digit(page))[0, 1] > 0.85
