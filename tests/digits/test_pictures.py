import shutil
import struct
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps
from scipy import ndimage

from lecture_code import deskew, find_digits, prepare_digit, prepare_digits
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
    # A hard shadow can hide part of a pencil stroke.
    assert np.sum(best_model.predict(rows) != y) <= ("shadow" in form)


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
        lambda page: ImageOps.colorize(page.convert("L"), "white", "darkgreen"),
    ],
)
def test_modes_margins_and_colours_change_little(seven, change):
    both = deskew([prepare_digit(change(seven)), prepare_digit(seven)])
    assert np.corrcoef(both)[0, 1] > 0.9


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


def on_black_lines():
    lines = [[(0, y), (600, y + 20)] for y in range(20, 400, 45)]
    return written(TWO + lines, width=5)


def tight():
    page = written(TWO, width=20)
    return page.crop(ImageOps.invert(page).getbbox())


def beside_a_lit_strip():
    page = written(TWO, paper="grey", width=2)
    page.paste("white", (90, 15, 102, 385))
    page.paste((40, 30, 20), (0, 0, 90, 400))
    return page


def boxed():
    return written([*TWO, [(215, 60), (400, 66), (394, 320), (208, 312), (215, 60)]])


def beside_a_margin():
    return written([*TWO, [(120, 0), (124, 400)]], width=3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "picture", [tight, on_black_lines, beside_a_lit_strip, boxed, beside_a_margin]
)
def test_just_the_2_is_found(picture, wide_model):
    assert wide_model.predict(prepare_digits(picture())).tolist() == [2]


def moved(strokes, right, down=0, scale=1):
    return [[(scale * x + right, scale * y + down) for x, y in stroke] for stroke in strokes]


def test_a_bold_1_and_small_digits_stay_beside_the_others(wide_model):
    page = written([*TWO, *moved(FIVE, 300), *moved(TWO, 500, 150, 0.25)], (900, 400), width=4)
    ImageDraw.Draw(page).line([(180, 110), (178, 280)], "black", 7)
    assert wide_model.predict(prepare_digits(page)).tolist() == [1, 2, 5, 2]


@pytest.mark.parametrize("others", [[], [5]])
def test_digits_that_touch_are_split(others, wide_model):
    wide = [[(1.3 * x - 100, y) for x, y in TWO[0]]]
    page = written([*wide, *moved(wide, 122), *(moved(FIVE, 500) if others else [])], (900, 400))
    assert wide_model.predict(prepare_digits(page)).tolist() == [2, 2, *others]


def test_pens_of_two_colours_on_a_transparent_ground_are_both_read(wide_model):
    page = Image.new("RGBA", (600, 400))
    for strokes, colour in [(FOUR, "black"), (TWO, "orange")]:
        for stroke in strokes:
            ImageDraw.Draw(page).line(stroke, colour, 5)
    assert wide_model.predict(prepare_digits(page)).tolist() == [4, 2]


def test_close_rows_are_not_joined(wide_model):
    rows = [moved(TWO, 140 * k - 200, 190 * row - 80) for row in range(3) for k in range(3)]
    page = written([stroke for digit in rows for stroke in digit], (600, 620))
    assert wide_model.predict(prepare_digits(page)).tolist() == [2] * 9


def test_a_mark_that_cannot_be_read_is_reported_with_its_place():
    scribble = [(450 + 110 * (k % 2), 110 + 9 * k) for k in range(19)]
    with pytest.warns(UserWarning, match="1 of its marks could not be read"):
        found = find_digits(written([*TWO, scribble], width=3))
    assert np.allclose(found.boxes, [(260, 100, 355, 280)], atol=5)
    assert np.allclose(found.unread, [(450, 110, 560, 272)], atol=5)


@pytest.mark.parametrize("side", [28, 224])
def test_bold_broken_and_wide_digits_of_mnist_are_each_one_digit(side, mnist, wide_model):
    hard = [7020, 7068, 7295, 7310, 3448, 3520, 3552, 5457, 5676, 6538, 6558, 6785, 8408, 9698]
    chosen = [*hard, *range(150)]
    images = np.uint8(np.round(255 - 255 * mnist.X_test[chosen])).reshape(-1, 28, 28)
    X = [prepare_digit(Image.fromarray(image).resize((side, side))) for image in images]
    is_right = wide_model.predict(X) == mnist.y_test[chosen]
    assert is_right[:4].all()
    assert is_right[len(hard) :].mean() > 0.98


def test_a_small_digit_on_a_huge_page_and_a_hairline_are_read(wide_model):
    page = Image.new("RGB", (6000, 4000), "white")
    page.paste(written(TWO, width=15).reduce(2), (900, 700))
    hairline = written([[(700, 100), (700, 1200)]], (1400, 1400), width=1)
    assert wide_model.predict([prepare_digit(page), prepare_digit(hairline)]).tolist() == [2, 1]


def test_a_tiff_of_several_pages_is_refused(seven, tmp_path):
    seven.save(tmp_path / "one.tif")
    seven.save(tmp_path / "three.tif", save_all=True, append_images=[seven, seven])
    assert np.array_equal(prepare_digit(tmp_path / "one.tif"), prepare_digit(seven))
    with pytest.raises(ValueError, match=r"three\.tif has several pages"):
        prepare_digits(tmp_path / "three.tif")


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
    with pytest.raises(FileNotFoundError, match=r"shet.jpg: .* there: IMG_1.HEIC, sheet.jpg$"):
        prepare_digits(tmp_path / "shet.jpg")


@pytest.mark.parametrize("band", [(0, 150, 600, 260), (200, 0, 420, 400)])
def test_a_bold_digit_under_a_hard_band_of_shadow(band):
    page, shade = written(TWO, width=18), Image.new("RGB", (600, 400), "white")
    shade.paste((125, 125, 125), band)
    shaded = ImageChops.multiply(page, shade)
    assert np.corrcoef(prepare_digit(shaded), prepare_digit(page))[0, 1] > 0.85
