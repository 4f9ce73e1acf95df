"""Everything that users call, apart from ``fit``."""

import gzip
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from nbformat.v4 import new_code_cell
from scipy import special
from sklearn.linear_model import LogisticRegression

import lecture_code

from ..contents import chapters
from ..execution import execute
from ..notebooks import read
from ..paths import ROOT
from ..photos import sheet
from .timing import PRINT_PEAK_MB, best_time, duration


def _compare(name: str, ours: Callable[[], object], peer: Callable[[], object]) -> list[str]:
    mine, theirs = best_time(ours), best_time(peer)
    return [name, duration(mine), duration(theirs), f"{theirs / mine:.2f}"]


def against_peers() -> Iterator[list[str]]:
    yield ["call, and its peer", "ours", "peer", "ratio"]
    X, y, _, _ = lecture_code.load_mnist()
    ours = lecture_code.SoftmaxRegression().fit(X[:500], y[:500])
    peer = LogisticRegression().fit(X[:500], y[:500])
    for n in (1, 1000, 60_000):
        calls = (partial(model.predict_proba, X[:n]) for model in (ours, peer))
        yield _compare(f"`predict_proba`, {n:,} x 784: scikit-learn", *calls)
    for name in ("softmax", "log_softmax"):
        for shape in ((1, 3), (60_000, 10), (2000, 2000)):
            z = np.random.default_rng(0).normal(size=shape)
            calls = (
                partial(getattr(module, name), z, axis=-1) for module in (lecture_code, special)
            )
            yield _compare(f"`{name}`, {shape[0]:,} x {shape[1]:,}: SciPy", *calls)
    files = list((ROOT / "lecture_code/digits/data").glob("*.gz"))
    yield _compare(
        "`load_mnist`: bare decompression",
        lecture_code.load_mnist,
        lambda: [gzip.decompress(path.read_bytes()) for path in files],
    )


def _python(*arguments: str) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def commands() -> Iterator[list[str]]:
    yield ["new process", "time"]
    for code in (
        "import numpy",
        "from lecture_code import softmax",
        "from sklearn.linear_model import LogisticRegression",
        "from lecture_code import SoftmaxRegression",
    ):
        yield [f"`{code}`", duration(best_time(partial(_python, "-c", code)))]
    with TemporaryDirectory() as folder:
        photo, X = Path(folder) / "sheet.jpg", lecture_code.load_mnist().X_test[:10]
        sheet(X, np.random.default_rng(0), width=4300).resize((4000, 3000)).save(photo)
        for words in ("--help", "train", "train --features gradients", "predict PHOTO"):
            arguments = [str(photo) if word == "PHOTO" else word for word in words.split()]
            seconds = best_time(partial(_python, "-m", "lecture_code", *arguments))
            yield [f"`lecture-code {words}`", duration(seconds)]


_FIT_COPIES = """
import time
import numpy as np
from lecture_code import SoftmaxRegression, load_mnist
X, y, X_test, _ = load_mnist()
if {copies} > 1:
    X, y = np.tile(X, ({copies}, 1)), np.tile(y, {copies})
    for shift, copy in enumerate(np.split(X, {copies})):
        copy[:] = np.roll(copy, shift % 3 + 28 * (shift // 3) - 29, axis=1)
start = time.perf_counter()
SoftmaxRegression().fit(X, y)
print(time.perf_counter() - start)
"""


def scaling() -> Iterator[list[str]]:
    yield ["rows", "first fit in a process", "peak memory, with loading"]
    for copies in (1, 10):
        seconds, peak = _python("-c", _FIT_COPIES.format(copies=copies) + PRINT_PEAK_MB).split()
        yield [f"{60_000 * copies:,}", duration(float(seconds)), f"{int(peak):,} MB"]


def chapter_costs() -> Iterator[list[str]]:
    yield ["chapter", "time", "peak memory"]
    for path in chapters():
        notebook = read(path)
        notebook.cells.append(new_code_cell(PRINT_PEAK_MB))
        start = time.perf_counter()
        execute(notebook)
        peak = int(notebook.cells[-1].outputs[0].text)
        yield [path.stem, duration(time.perf_counter() - start), f"{peak} MB"]
