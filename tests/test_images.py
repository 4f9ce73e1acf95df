import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from lecture_code import prepare_digit
from tools.photos import FORMS, photographed, save_photo


@pytest.fixture
def seven():
    page = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(page).line([(60, 50), (140, 50), (90, 180)], "black", width=4)
    return page


@pytest.mark.parametrize("form", FORMS)
def test_synthetic_photos_are_read(form, mnist, best_model, tmp_path):
    X, y = mnist.X_train[50_000:50_012], mnist.y_train[50_000:50_012]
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
    with pytest.raises(ValueError, match="blank"):
        prepare_digit(page)


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "I;16", "P"])
@pytest.mark.parametrize("size", [(1, 1), (28, 28), (3000, 9)])
def test_an_empty_image_is_refused(mode, size):
    with pytest.raises(ValueError, match="blank"):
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
