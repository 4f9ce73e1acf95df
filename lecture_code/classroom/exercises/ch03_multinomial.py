"""The exercises of chapter 3."""

from numpy.random import Generator

from ...functions import aug, softmax
from ..marking import Case, Code, Pencil
from . import common_mistakes as say
from . import random_inputs as draw
from .common_cases import class_scores

_W = [[1.0, 2.0], [6.0, -1.0]]
_LINEAR = [Case(W=_W, X=[[0.5]]), Case(W=_W, X=[[0.5], [3.0], [1.0]])]


def _linear(rng: Generator) -> Case:
    return Case(**draw.weights_and_rows(rng))


EXERCISES: dict[str, Pencil | Code] = {
    "count_weights": Pencil(
        [10 * 785, 9 * 785],
        {
            "Each vector has an intercept too.": [10 * 784, 9 * 784],
            "A whole vector can be set to zero, not just one number.": [7850, 7849],
        },
    ),
    "class_scores": Code(
        class_scores,
        _LINEAR,
        [
            *say.intercept_mistakes(lambda scores: scores),
            (lambda W, X: class_scores(W, X).T, "The result is transposed. Rows are examples."),
            (lambda W, X: aug(X) @ W, say.TRANSPOSE),
            (
                lambda W, X: softmax(class_scores(W, X)),
                "These are probabilities. Stop before softmax.",
            ),
        ],
        random_case=_linear,
    ),
    "predict": Code(
        lambda W, X: class_scores(W, X).argmax(axis=1),
        [
            *_LINEAR,
            Case(
                "Large scores all look alike after a sigmoid or an exponential. "
                "Compare the scores themselves.",
                W=[[800.0, 1.0], [900.0, 1.0]],
                X=[[1.0]],
            ),
        ],
        [
            (
                lambda W, X: class_scores(W, X).argmin(axis=1),
                "The highest score wins, not the lowest.",
            ),
            *say.intercept_mistakes(lambda scores: scores.argmax(axis=1)),
            (lambda W, X: class_scores(W, X).argmax(axis=0), say.WRONG_AXIS),
            (lambda W, X: class_scores(W, X).max(axis=1), "That is the top score. Use argmax."),
            (lambda W, X: (aug(X) @ W).argmax(axis=1), say.TRANSPOSE),
            (
                lambda W, X: class_scores(W, X).argmax(),
                "That is one argmax for the whole matrix. Take one for each row, with axis=1.",
            ),
        ],
        random_case=_linear,
    ),
    "smallest_weights": Code(
        lambda W: W - W.mean(axis=0),
        Case(W=[[1.0, 2.0], [3.0, 8.0]]),
        [
            (lambda W: W - W[0], "The probabilities are kept, but smaller weights exist."),
            (lambda W: W - W.mean(axis=1), "That is the wrong axis: average down each column."),
            (lambda W: W - W.mean(), "Each column can have its own shift."),
            (
                lambda W: W - W.mean(axis=1, keepdims=True),
                "That is the wrong axis: every row must lose the same vector.",
            ),
        ],
        random_case=lambda rng: Case(W=draw.weights_and_rows(rng)["W"]),
    ),
}
