"""How well pictures are read: synthetic ones of each form, and any folder of real ones."""

import csv
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from lecture_code import (
    add_other_hands,
    digit_classifier,
    load_mnist,
    prepare_digit,
    prepare_digits,
)
from lecture_code.inputs.arrays import Floats, Integers

from ..photos import FORMS, save_photo, sheet
from .timing import duration

DIGITS = 100
SHEETS = DIGITS // 10


def _prepared(path: Path) -> Floats | None:
    try:
        return prepare_digit(path)
    except ValueError:
        return None


def _right(classifier: Pipeline, rows: list[Floats | None], y: Integers) -> NDArray[np.bool_]:
    """A refusal counts as an error."""
    X = [np.zeros(784) if x is None else x for x in rows]
    return np.asarray((classifier.predict(X) == y) & [x is not None for x in rows])


def _sheet_of(X: Floats, seed: int) -> Floats:
    try:
        return prepare_digits(sheet(X, np.random.default_rng(seed)))
    except ValueError:
        return X[:0]


def _photograph_and_prepare(form: str, x: Floats, seed: int) -> tuple[Floats | None, float]:
    with TemporaryDirectory() as folder:
        path = save_photo(x, form, Path(folder), seed)
        start = time.perf_counter()
        return _prepared(path), time.perf_counter() - start


def table() -> Iterator[list[str]]:
    yield ["form", "accuracy", "refused", "median time"]
    X_train, y_train, X_test, y_test = load_mnist()
    classifier = digit_classifier().fit(*add_other_hands(X_train, y_train))
    X, y = X_test[:DIGITS], y_test[:DIGITS]
    yield ["the clean digits", f"{classifier.score(X, y):.1%}", "", ""]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for form in FORMS:
            results = list(pool.map(partial(_photograph_and_prepare, form), X, range(DIGITS)))
            rows, times = (list(column) for column in zip(*results, strict=True))
            right, refused = _right(classifier, rows, y), sum(x is None for x in rows)
            yield [form, f"{right.mean():.1%}", str(refused), duration(float(np.median(times)))]
        sheets = list(pool.map(_sheet_of, np.split(X, SHEETS), range(SHEETS)))
    rows = [x for found in sheets for x in (found if len(found) == 10 else [None] * 10)]
    right, miscounted = _right(classifier, rows, y), sum(len(found) != 10 for found in sheets)
    yield [
        f"{SHEETS} notebook sheets of ten",
        f"{right.mean():.1%}",
        f"{miscounted} miscounted",
        "",
    ]


def handwriting(folder: str) -> Iterator[list[str]]:
    """Read every picture below ``folder`` whose name starts with its digit.

    A kind is the first word of a subfolder's name.
    """
    paths = sorted(Path(folder).expanduser().glob("*/[0-9]*"))
    if not paths:
        raise SystemExit(f"{folder} has no subfolders with pictures named like 7_anything.jpg")
    yield ["pictures", "count", "refused", "MNIST alone", "with `add_other_hands`"]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        rows = list(pool.map(_prepared, paths, chunksize=20))
    y, training = np.array([int(path.name[0]) for path in paths]), load_mnist()[:2]
    models = (digit_classifier().fit(*data) for data in (training, add_other_hands(*training)))
    results = [_right(model, rows, y) for model in models]
    folders, refused = [path.parent.name for path in paths], np.array([x is None for x in rows])
    kinds = np.array([name.split("_")[0] for name in folders])
    groups = {kind: kinds == kind for kind in np.unique(kinds)} | {"all": y >= 0}
    for name, chosen in groups.items():
        scores = [f"{right[chosen].mean():.1%}" for right in results]
        yield [str(name), f"{chosen.sum():,}", str(refused[chosen].sum()), *scores]


def sheets(folder: str) -> Iterator[list[str]]:
    """Read the pictures in ``folder``'s sheets.tsv, which has columns file, digits and ordered."""
    yield ["sheets", "wholly right", "right count", "digits", "digits right"]
    place = Path(folder).expanduser()
    with (place / "sheets.tsv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    classifier = digit_classifier().fit(*add_other_hands(*load_mnist()[:2]))
    scores = []
    for row in rows:
        true = list(row["digits"].replace(" ", ""))
        read = []
        with suppress(ValueError):
            read = list(map(str, classifier.predict(prepare_digits(place / row["file"]))))
        if row["ordered"] == "no":
            true.sort()
            read.sort()
        right = sum(map(str.__eq__, true, read))
        scores.append([1, read == true, len(read) == len(true), len(true), right])
    yield [str(total) for total in np.sum(scores, axis=0)]
