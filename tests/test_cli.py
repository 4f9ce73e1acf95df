import os
import re
import subprocess
import sys

import numpy as np
import pytest
from idx_files import write_folder
from numpy.testing import assert_array_equal
from PIL import Image

from lecture_code import plots, read_idx
from lecture_code.cli import main
from tools.photos import save_photo, sheet


@pytest.mark.parametrize(("features", "least"), [("pixels", 92.5), ("gradients", 99.2)])
def test_train(features, least, tmp_path, capsys):
    assert main(["train", "--features", features, "--figures", str(tmp_path / "new")]) == 0
    printed = capsys.readouterr()
    assert float(re.fullmatch(r"test accuracy: (.*)%\n", printed.out)[1]) >= least
    assert "iteration" in printed.err
    assert sum(Image.open(path).width > 500 for path in (tmp_path / "new").iterdir()) == 3


@pytest.mark.parametrize("features", ["pixels", "gradients"])
def test_l2_reaches_the_model(features, mnist, tmp_path, capsys):
    images = np.uint8(np.round(255 * mnist.X_train[:300])).reshape(-1, 28, 28)
    write_folder(tmp_path, images, mnist.y_train[:300])
    accuracies = []
    for l2 in ("1e-6", "1000"):
        assert main(["train", "--data", str(tmp_path), "--features", features, "--l2", l2]) == 0
        accuracies.append(float(capsys.readouterr().out.split()[-1].rstrip("%")))
    assert accuracies[0] > 99 > 30 > accuracies[1]


def test_train_on_other_data(tmp_path, capsys):
    labels = np.array([4, 9, 20] * 5)
    write_folder(tmp_path, np.broadcast_to(10 * labels[:, None, None], (15, 3, 5)), labels)
    assert main(["train", "--data", str(tmp_path), "--figures", str(tmp_path)]) == 0
    assert capsys.readouterr().out == "test accuracy: 100.00%\n"
    assert main(["train", "--data", str(tmp_path), "--features", "gradients"]) == 1
    assert "28 x 28" in capsys.readouterr().err


def test_weights_are_drawn_in_the_shape_of_the_images(tmp_path, monkeypatch):
    images = np.zeros((2, 28, 20))
    images[1, :, 3] = 255
    write_folder(tmp_path, images, np.arange(2))
    saved = {}
    monkeypatch.setattr(plots, "save", lambda drawing, path: saved.update({path.stem: drawing}))
    assert main(["train", "--data", str(tmp_path), "--figures", str(tmp_path)]) == 0
    assert_array_equal(saved["weights"].axes[1].images[0].get_array() > 0, images[1] > 0)


def test_one_bad_image_does_not_lose_the_others(mnist, tmp_path, capsys):
    first, second = (save_photo(mnist.X_test[i], "dark on light", tmp_path, i) for i in (0, 1))
    assert main(["predict", str(first), "missing.png", __file__, str(second)]) == 1
    printed = capsys.readouterr()
    assert re.findall(r"(\d)\.png: (\d) \(probability", printed.out) == [("0", "7"), ("1", "2")]
    assert "missing.png: No such file" in printed.err
    assert "not an image" in printed.err


@pytest.mark.parametrize(
    "arguments", ["", "train --l2 -1", "train --l2 x", "train --data nowhere", "predict no.png"]
)
def test_a_mistake_gets_one_line(arguments):
    command = [sys.executable, "-m", "lecture_code", *arguments.split()]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)


def test_a_sheet_and_a_name_that_the_terminal_cannot_print(mnist, tmp_path):
    save_photo(mnist.X_test[0], "dark on light", tmp_path, 0).rename(tmp_path / "七.png")
    sheet(mnist.X_test[1:4], np.random.default_rng(0)).save(tmp_path / "sheet.jpg")
    command = [sys.executable, "-m", "lecture_code", "predict", "七.png", "sheet.jpg"]
    output = subprocess.check_output(
        command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert re.findall(r"(.*) \(probability \d\.\d{3}\)", output.decode()) == [
        r"\u4e03.png: 7",
        *(f"sheet.jpg, digit {k} of 3: {digit}" for k, digit in enumerate([2, 1, 0], 1)),
    ]


def test_figures_box_each_digit_and_keep_pictures_of_one_name_apart(mnist, tmp_path, capsys):
    for count, folder in enumerate("ab", 1):
        (tmp_path / folder).mkdir()
        sheet(mnist.X_test[:count], np.random.default_rng(0)).save(tmp_path / folder / "x.jpg")
    paths = [str(tmp_path / folder / "x.jpg") for folder in "ab"]
    assert main(["predict", *paths, "--figures", str(tmp_path / "new")]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 3
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == [
        "1_x_digits.png",
        "2_x_digits.png",
    ]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    write_folder(tmp_path, np.eye(4).reshape(4, 2, 2), np.arange(4))
    assert main(["train", "--data=~", "--figures=~/x"]) == 0
    assert (tmp_path / "x" / "weights.png").exists()
    assert read_idx("~/t10k-labels-idx1-ubyte").tolist() == [0, 1, 2, 3]
