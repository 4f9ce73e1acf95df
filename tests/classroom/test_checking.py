import numpy as np
import pytest
from scipy import special

import lecture_code
from lecture_code import aug, check, softmax
from lecture_code.classroom.exercises import EXERCISES
from lecture_code.classroom.marking import Pencil
from tools.notebooks import chapters, exercises, python_blocks, read

PRINTED = {e.check_line.split('"')[1]: e for path in chapters() for e in exercises(read(path))}


def verdict_of(code):
    names = {"np": np} | {name: getattr(lecture_code, name) for name in lecture_code.__all__}
    definitions, _, check_line = code.rpartition("\n")
    exec(definitions, names)
    return eval(check_line, names)


def test_the_book_and_the_checker_have_the_same_exercises():
    assert PRINTED.keys() == EXERCISES.keys()


@pytest.mark.parametrize("name", PRINTED)
def test_the_starter_the_solution_and_any_printed_bug(name):
    exercise = PRINTED[name]
    assert verdict_of(exercise.starter.source).message == f"{name}: not attempted yet."
    assert verdict_of(exercise.solved()).passed
    for bug in python_blocks(exercise.exercise.source):
        verdict = verdict_of(f"{bug}\n{exercise.check_line}")
        assert not verdict.passed
        assert "by hand" not in verdict.message, "the printed bug has no diagnosis"


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if isinstance(e, Pencil)])
def test_each_listed_pencil_mistake_gets_its_advice(name):
    for advice, answer in EXERCISES[name].mistakes.items():
        assert advice in check(name, answer).message


def errors(W, X, y):
    return softmax(aug(X) @ W.T) - np.eye(len(W))[y]


def over_rows(e):
    return e / e.sum(axis=1, keepdims=True)


def in_place(z):
    z -= z.max()
    return special.softmax(z)


def forgets_to_return(z):
    special.softmax(z)


@pytest.mark.parametrize(
    ("name", "answer", "diagnosis"),
    [
        ("softmax", lambda z: np.exp(z) / softmax(z).sum(), "p_0 mistake"),
        ("softmax", lambda z: np.exp(z) / np.exp(z).sum() ** 0.5, "p_0 mistake"),
        ("softmax_rows", lambda z: over_rows(special.expit(z)), "normalised sigmoids"),
        ("softmax", lambda z: z / sum(z), "raw scores"),
        ("softmax", lambda z: np.exp(z) / sum(z), "raw scores"),
        ("softmax_rows", lambda z: special.softmax(z, axis=0), "wrong axis"),
        ("softmax_rows", special.softmax, "one sum for the whole batch"),
        ("stable_softmax", lambda z: over_rows(np.exp(z - z.max())), "One maximum"),
        ("stable_softmax", lambda z: over_rows(np.exp(z)), "overflows"),
        ("class_scores", lambda W, X: X @ W[:, 1:].T, "intercept is missing"),
        ("class_scores", lambda W, X: X @ W.T, "intercept"),
        ("class_scores", lambda W, X: X @ W[:, :-1].T + W[:, -1], "intercept is misplaced"),
        ("gradient", lambda W, X, y: -errors(W, X, y).T @ aug(X) / len(X), "flipped"),
        ("gradient", lambda W, X, y: aug(X).T @ errors(W, X, y) / len(X), "transposed"),
        ("gradient", lambda W, X, y: errors(W, X, y).T @ aug(X), "sum in place of a mean"),
        ("penalty_gradient", lambda W, l2: l2 * W, "penalised the intercepts"),
        ("cross_entropy", lambda z, y: -np.log(softmax(z)[range(len(y)), y]).mean(), "log of 0"),
        ("log_sigmoid", lambda t: np.log(special.expit(t) + 1e-12), "log of 0"),
        ("softmax", in_place, "changed its input z"),
        ("softmax", forgets_to_return, "return missing"),
        ("softmax", lambda z: z.summ(), "AttributeError"),
        ("softmax", lambda z: "hello", "hello"),
        ("softmax", [0.1, 0.9], "function itself"),
        ("temperature", "warm", "one number"),
    ],
)
def test_each_kind_of_mistake_is_named(name, answer, diagnosis):
    verdict = check(name, answer)
    assert not verdict
    assert diagnosis in verdict.message


def test_the_smallest_failing_input_is_shown():
    assert "z: [1., 3.]" in check("softmax", np.exp).message


@pytest.mark.parametrize(
    "answer",
    [
        special.softmax,
        lambda z: [1 / sum(np.e ** (b - a) for b in z) for a in z],
        lambda z, axis=0: special.softmax(z.astype(np.float32), axis),
    ],
)
def test_any_right_answer_passes(answer):
    assert check("softmax", answer)


def test_an_unknown_name_lists_the_near_ones():
    with pytest.raises(ValueError, match=r"Did you mean.*softmax_rows"):
        check("softmax_row", None)
