"""What each live figure starts from: one function here, named as its script is."""

import base64
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

import lecture_code

from ... import functions, mistakes, plots
from ...digits.mnist import read_split
from ...features import lower_left_ink

if TYPE_CHECKING:
    from ...model import SoftmaxRegression

_SCORES = [-5, 2, 4]


class Content(NamedTuple):
    settings: dict[str, Any]
    still: Axes | Figure
    description: str


def as_base64(data: bytes | NDArray[Any]) -> str:
    return base64.b64encode(bytes(data)).decode("ascii")


def sigmoid() -> Content:
    X, digit = read_split("train")
    rows = np.flatnonzero((digit == 3) | (digit == 8))[:200]
    x, y, w = lower_left_ink(X[rows].astype(float)).round(4), (digit[rows] == 8) * 1, [-3, 5]
    return Content(
        {"x": x.tolist(), "y": y.tolist(), "w": w},
        plots.sigmoid_over_data(w, x, y, "x, the ink in the patch", "probability of an 8"),
        "A sigmoid rises over 200 digits. The 3s lie along the bottom, mostly at the left, "
        "and the 8s along the top, further right.",
    )


def softmax() -> Content:
    z = np.array(_SCORES)
    stages = {"score": z, "exponential": np.exp(z), "probability": functions.softmax(z)}
    return Content(
        {"scores": _SCORES},
        plots.bar_panels(stages, "class"),
        "Bars for the scores -5, 2 and 4, their exponentials, and their probabilities.",
    )


def denominator() -> Content:
    panels = {"mistaken p": mistakes.first_reading(_SCORES), "right p": functions.softmax(_SCORES)}
    return Content(
        {"scores": _SCORES},
        plots.bar_panels(panels, "class"),
        "Two bar charts of the same shape. The mistaken one reaches 54.6 and the right one 0.88.",
    )


def descent() -> Content:
    step_size, start, steps = 0.1, 2, 20
    w = np.linspace(-3, 3, 61)
    path = start * (1 - 2 * step_size) ** np.arange(steps + 1)
    still = plots.lines(w, w**2, "w", "f(w) = w²")
    still.plot(path, path**2, marker="o", linewidth=1)
    return Content(
        {"step_size": step_size, "start": start, "steps": steps},
        still,
        "Twenty shrinking steps go down one side of a bowl, from w = 2 to the bottom at 0.",
    )


def digit(model: "SoftmaxRegression | None" = None) -> Content:
    if model is None:
        model = lecture_code.SoftmaxRegression().fit(*read_split("train"))
    if np.shape(getattr(model, "weights_", [])) != (10, 785):
        raise ValueError("the model must be a SoftmaxRegression fitted on MNIST's 784 pixels")
    X, y = (part[:30] for part in read_split("t10k"))
    return Content(
        {
            "weights": as_base64(model.weights_.astype("<f4")),
            "images": as_base64(np.round(255 * X).astype(np.uint8)),
            "labels": y.tolist(),
        },
        plots.predictions(X[:1], model.predict_proba(X[:1])),
        "A handwritten 7 beside its ten probabilities. Nearly all the probability is on 7.",
    )


def letters(model: Any) -> Content:
    W = np.asarray(getattr(model, "weights_", [[]]), "<f4")
    if len(W) != 27 or W.shape[1] % 27 != 1:
        raise ValueError("the model must be fitted on one-hot letters, as in appendix B")
    first = functions.softmax(W[:, 0] + W[:, 1::27].sum(axis=1))
    return Content(
        {"weights": as_base64(W)},
        plots.bars(first, "first letter", "probability", ".abcdefghijklmnopqrstuvwxyz", fmt=""),
        "Bars for the probability of each letter at the start of a name.",
    )
