import gzip
import hashlib
import shutil
import struct
from importlib import resources

import numpy as np
import pytest
from idx_files import idx_bytes, write_folder
from numpy.testing import assert_allclose, assert_array_equal

from lecture_code import load_mnist, read_idx

IMAGES = np.random.default_rng(0).integers(256, size=(4, 3, 5))
LABELS = np.array([7, 0, 7, 25])
WHOLE = idx_bytes(IMAGES)
HTML = b"<!DOCTYPE html><title>404 Not Found</title>"


@pytest.mark.parametrize(
    ("name", "md5"),
    [
        ("train-images-idx3-ubyte", "6bbc9ace898e44ae57da46a324031adb"),
        ("train-labels-idx1-ubyte", "a25bea736e30d166cdddb491f175f624"),
        ("t10k-images-idx3-ubyte", "2646ac647ad5339dbf082846283269ea"),
        ("t10k-labels-idx1-ubyte", "27ae3e4e09519cfbb04c329615203637"),
    ],
)
def test_the_published_sums(name, md5):
    packed = resources.files("lecture_code").joinpath("digits", "data", f"{name}.gz").read_bytes()
    assert hashlib.md5(gzip.decompress(packed)).hexdigest() == md5


def test_the_packaged_copy(mnist):
    assert (mnist.X_train.dtype, mnist.X_train.min(), mnist.X_train.max()) == (np.float32, 0, 1)
    counts = [980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009]
    assert np.bincount(mnist.y_test).tolist() == counts


@pytest.mark.parametrize("separator", "-.")
@pytest.mark.parametrize("ending", ["", ".gz"])
def test_every_spelling_gives_the_same_arrays(tmp_path, separator, ending):
    data = load_mnist(str(write_folder(tmp_path, IMAGES, LABELS, separator, ending)))
    assert_allclose(data.X_train, IMAGES.reshape(4, 15) / 255, rtol=1e-6)
    assert_array_equal(data.y_test, LABELS)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a", b"", "empty"),
        ("a.gz", b"", "empty"),
        ("a", WHOLE[:2], "cut short"),
        ("a", WHOLE[:9], "cut short"),
        ("a", WHOLE[:-1], "cut short"),
        ("a.gz", gzip.compress(WHOLE)[:-12], "cut short"),
        ("a", WHOLE + b"x", "more than"),
        ("a", HTML, "HTML"),
        ("a.gz", HTML, "HTML"),
        ("a", gzip.compress(WHOLE), "still gzipped"),
        ("a", b"1,2,3\n", "not an IDX"),
        ("a", b"\0\0\x08\x03" + struct.pack(">3I", *[2**32 - 1] * 3), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=cause) as error:
        read_idx(tmp_path / name)
    assert str(tmp_path / name) in str(error.value)


def test_a_bad_folder_is_explained(tmp_path):
    with pytest.raises(FileNotFoundError, match="train-images-idx3-ubyte"):
        load_mnist(tmp_path)
    with pytest.raises(ValueError, match="4 images"):
        load_mnist(write_folder(tmp_path, IMAGES, LABELS[:3]))


def test_images_are_never_paired_with_the_labels_of_a_set_further_down(tmp_path):
    (tmp_path / "other").mkdir()
    write_folder(tmp_path / "other", IMAGES, LABELS[::-1])
    (write_folder(tmp_path, IMAGES, LABELS) / "train-labels-idx1-ubyte").unlink()
    with pytest.raises(FileNotFoundError, match="no file train-labels"):
        load_mnist(tmp_path)


def test_torchvisions_and_kaggles_folders_are_read(tmp_path):
    for name in ("MNIST/raw", "kaggle"):
        (tmp_path / name).mkdir(parents=True)
    raw = write_folder(tmp_path / "MNIST" / "raw", IMAGES, LABELS)
    for file in raw.iterdir():
        (tmp_path / "kaggle" / file.name).mkdir()
        (tmp_path / "kaggle" / file.name / file.name).write_bytes(file.read_bytes())
    assert_array_equal(load_mnist(tmp_path / "kaggle").y_test, LABELS)
    with pytest.raises(ValueError, match=r"several.*raw.*kaggle"):
        load_mnist(tmp_path)
    shutil.rmtree(tmp_path / "kaggle")
    assert_array_equal(load_mnist(tmp_path).y_test, LABELS)


@pytest.mark.parametrize(
    ("file", "given", "advice"),
    [
        ("train.csv", "train.csv", "pandas.read_csv"),
        ("mnist.npz", "mnist.npz", "numpy.load"),
        ("emnist-digits-train-images-idx3-ubyte.gz", "", "EMNIST.*read_idx"),
        ("train.csv", "", "holds train.csv.*pandas.read_csv"),
    ],
)
def test_other_formats_are_named(tmp_path, file, given, advice):
    (tmp_path / file).touch()
    with pytest.raises(FileNotFoundError, match=advice):
        load_mnist(tmp_path / given)
