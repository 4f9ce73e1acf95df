"""MNIST, and any data set stored like it."""

import gzip
import math
import os
import struct
import textwrap
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

#: The most values that one IDX file may hold: about 20 times MNIST's training images.
MAX_IDX_VALUES = 1_000_000_000

_PACKAGED = Path(__file__).parent / "data"
_UNSIGNED_BYTES = b"\x00\x00\x08"
_DEEPEST = 2  # MNIST/raw
_CONTENTS = ["train-images-idx3", "train-labels-idx1", "t10k-images-idx3", "t10k-labels-idx1"]
_OTHER_FORMATS = {
    ".csv": "This is a CSV table: read it with pandas.read_csv. In Kaggle's, the column "
    '"label" is y and the others are X',
    ".npz": "This is a NumPy archive: read it with numpy.load. Keras's holds x_train, "
    "y_train, x_test and y_test",
    ".zip": "This is an archive: unpack it first",
}
_EMNIST = (
    "This is EMNIST: read each file with read_idx; its images are stored transposed, "
    "so use read_idx(path).transpose(0, 2, 1)"
)


class Dataset(NamedTuple):
    """Images as rows of float32 in [0, 1], and their integer labels."""

    X_train: NDArray[np.float32]
    y_train: NDArray[np.int64]
    X_test: NDArray[np.float32]
    y_test: NDArray[np.int64]


def load_mnist(folder: str | os.PathLike[str] | None = None) -> Dataset:
    """Load the copy of MNIST inside the package. No network is used.

    With ``folder``, read any data set laid out like MNIST: ``train-images-idx3-ubyte``,
    ``train-labels-idx1-ubyte`` and the same two names with ``t10k`` for ``train``.
    A name may have a dot before ``idx``, and ends in ``.gz`` if the file is gzipped.
    All four may lie one or two folders down, as torchvision and Kaggle keep them.

    >>> X_train, y_train, X_test, y_test = load_mnist()
    >>> X_train.shape, X_test.shape, y_train[:5]
    ((60000, 784), (10000, 784), array([5, 0, 4, 1, 9]))
    """
    files = _find_files(folder)
    train_images, y_train = _read_pair(files, "train")
    test_images, y_test = _read_pair(files, "t10k")
    if train_images.shape[1:] != test_images.shape[1:]:
        raise ValueError(
            f"{folder}: training images have {train_images.shape[1:]} pixels "
            f"but test images have {test_images.shape[1:]}"
        )
    return Dataset(_as_rows(train_images), y_train, _as_rows(test_images), y_test)


def read_split(split: str) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Read only "train" or "t10k" of the packaged MNIST."""
    images, labels = read_bytes(split)
    return _as_rows(images), labels


def read_bytes(split: str) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The same, as rows of pixels from 0 to 255."""
    images, labels = _read_pair(_find_files(None), split)
    return images.reshape(len(images), -1), labels


def image_shape(folder: str | os.PathLike[str] | None) -> tuple[int, ...]:
    """Return the height and width of the images that ``load_mnist`` gives as rows."""
    return _read_pair(_find_files(folder), "t10k")[0].shape[1:]


def read_idx(path: str | os.PathLike[str]) -> NDArray[np.uint8]:
    """Read an IDX file of unsigned bytes, gzipped if its name ends in ``.gz``.

    A damaged file, or one of more than 1,000,000,000 values, raises ``ValueError``.
    """
    opener = gzip.open if Path(path).suffix == ".gz" else open
    try:
        with opener(Path(path).expanduser(), "rb") as file:
            magic = file.read(4)
            _check_magic(magic)
            shape = struct.unpack(f">{magic[3]}I", file.read(4 * magic[3]))
            size = math.prod(shape)
            if size > MAX_IDX_VALUES:
                raise ValueError(
                    f"its header claims {size:,} values; the limit is {MAX_IDX_VALUES:,}"
                )
            values = np.empty(size, dtype=np.uint8)
            found = file.readinto(values.data)
            if found < size:
                raise ValueError(f"it is cut short: {found:,} of {size:,} values")
            if file.read(1):
                raise ValueError(f"it holds more than its header's {size:,} values")
            return values.reshape(shape)
    except (EOFError, struct.error):
        raise ValueError(f"cannot read {path}: it is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(
            f"cannot read {path}: it is not valid gzip data. It may be damaged, "
            f"already unpacked, or an HTML error page ({error})"
        ) from None
    except ValueError as error:
        raise ValueError(f"cannot read {path}: {error}") from None


def _check_magic(magic: bytes) -> None:
    if not magic:
        raise ValueError("it is empty")
    if magic.lstrip().startswith(b"<"):
        raise ValueError("it is an HTML page, probably the error page of a failed download")
    if len(magic) < 4:
        raise EOFError
    if magic.startswith(b"\x1f\x8b"):
        raise ValueError("it is still gzipped; add .gz to its name")
    if not magic.startswith(_UNSIGNED_BYTES):
        raise ValueError("it is not an IDX file of unsigned bytes")


def _advice_on(name: str) -> str:
    return _EMNIST if name.startswith("emnist-") else _OTHER_FORMATS.get(Path(name).suffix, "")


def _find_files(folder: str | os.PathLike[str] | None) -> dict[str, Path]:
    """Find the four files, by their contents. They lie equally deep, or are not one data set."""
    root = _PACKAGED if folder is None else Path(folder).expanduser()
    if not root.is_dir():
        advice = _advice_on(root.name) or "Give the folder that holds the IDX files"
        raise FileNotFoundError(f"{root} is not a folder. {advice}")
    for depth in range(_DEEPEST + 1):
        found = {content: _files_of(content, root, depth) for content in _CONTENTS}
        if any(found.values()):
            break
    for content, paths in found.items():
        if not paths:
            raise _missing(content, root)
        if len(folders := sorted({str(path.parent) for path in paths})) > 1:
            raise ValueError(f"{root} holds several data sets. Choose one of: {', '.join(folders)}")
    return {content: paths[0] for content, paths in found.items()}


def _files_of(content: str, root: Path, depth: int) -> list[Path]:
    pattern = "*/" * depth + content.replace("-idx", "[-.]idx") + "-ubyte"
    paths = [*root.glob(pattern), *root.glob(f"{pattern}.gz")]
    return [path for path in paths if path.is_file()]


def _missing(content: str, root: Path) -> OSError:
    names = sorted(path.name for path in root.iterdir())
    there = textwrap.shorten(", ".join(names), 200, placeholder=" ...") or "nothing"
    advice = next((f". {text}" for name in names if (text := _advice_on(name))), "")
    return FileNotFoundError(
        f"{root} has no file {content}-ubyte, gzipped or not. All four files must lie "
        f"equally deep in it. It holds {there}{advice}"
    )


def _read_pair(files: dict[str, Path], split: str) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    image_path = files[f"{split}-images-idx3"]
    label_path = files[f"{split}-labels-idx1"]
    images = read_idx(image_path)
    labels = read_idx(label_path)
    if images.ndim != 3 or images.size == 0:
        raise ValueError(f"{image_path} does not hold images: its shape is {images.shape}")
    if labels.shape != images.shape[:1]:
        raise ValueError(
            f"{label_path} has shape {labels.shape}, but there are {len(images)} images"
        )
    return images, labels.astype(np.int64)


def _as_rows(images: NDArray[np.uint8]) -> NDArray[np.float32]:
    return np.divide(images.reshape(len(images), -1), 255, dtype=np.float32)
