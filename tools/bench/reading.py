"""How well ``prepare_digit`` keeps test digits readable, in synthetic photos of each form."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lecture_code import digit_classifier, load_mnist, prepare_digit
from lecture_code._arrays import Floats

from ..photos import FORMS, save_photo
from .timing import duration

DIGITS = 500


def _photograph_and_prepare(form: str, x: Floats, seed: int) -> tuple[Floats | None, float]:
    with TemporaryDirectory() as folder:
        path = save_photo(x, form, Path(folder), seed)
        start = time.perf_counter()
        try:
            prepared = prepare_digit(path)
        except ValueError:
            prepared = None
        return prepared, time.perf_counter() - start


def table() -> Iterator[list[str]]:
    yield ["form", "accuracy", "refused", "median time"]
    X_train, y_train, X_test, y_test = load_mnist()
    classifier = digit_classifier().fit(X_train, y_train)
    X, y = X_test[:DIGITS], y_test[:DIGITS]
    yield ["the clean digits", f"{classifier.score(X, y):.1%}", "", ""]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for form in FORMS:
            results = list(pool.map(partial(_photograph_and_prepare, form), X, range(DIGITS)))
            read = [i for i, (x, _) in enumerate(results) if x is not None]
            right = np.sum(classifier.predict([results[i][0] for i in read]) == y[read])
            seconds = float(np.median([seconds for _, seconds in results]))
            yield [form, f"{right / DIGITS:.1%}", str(DIGITS - len(read)), duration(seconds)]
