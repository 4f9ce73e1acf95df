"""Exercises that an instructor writes."""

import numpy as np
import pandas as pd
import pytest

from lecture_code import Case, Code, Pencil, check

CASES = [Case(z=[1.0, 3.0]), Case(z=[4.0, -1.0, 0.0])]


@pytest.mark.parametrize(
    ("right", "same", "different"),
    [
        (np.max, max, np.min),
        (lambda z: 10**7, lambda z: 1e7, lambda z: 10**7 + 1),
        (np.sort, sorted, lambda z: np.sort(z)[:, None]),
        (lambda z: "cat" if z[0] > 2 else "dog", lambda z: ["dog", "cat"][len(z) - 2], str),
        (lambda z: "1", lambda z: np.str_("1"), lambda z: 1),
        (
            lambda z: np.where(z > 0, "up", "down"),
            lambda z: ["up" if a > 0 else "down" for a in z],
            list,
        ),
        (lambda z: pd.Series(["a"] * len(z)), lambda z: ["a"] * len(z), lambda z: "a"),
        (
            lambda z: (z.sum(), z, "a"),
            lambda z: [sum(z), list(z), "a"],
            lambda z: (z.sum(), z, "b"),
        ),
        (lambda z: (z.min(), z.max()), lambda z: np.sort(z)[[0, -1]], lambda z: (z.min(),)),
        (lambda z: z[0] > 2, lambda z: bool(z[0] > 2), lambda z: None if len(z) else 0),
    ],
)
def test_a_right_function_may_return_numbers_labels_or_tuples(right, same, different):
    exercise = Code(right, CASES, name="mine")
    assert check(exercise, same).message == "mine: correct."
    assert check(exercise, different).message.startswith("mine: not right yet.")


def test_small_results_are_compared_on_their_own_scale():
    exercise = Code(lambda z: np.exp(-z), [Case(z=20.0), Case(z=30.0)])
    assert check(exercise, lambda z: 1 / np.exp(np.float32(z)))
    assert not check(exercise, lambda z: 0)
    assert "e-09" in check(exercise, lambda z: 2 * np.exp(-z)).message
    assert check(Code(lambda z: 0.0, CASES), lambda z: 0.1 + 0.2 - 0.3)


def test_any_arguments_will_do():
    case = Case(words=["b", "a"], key=str.upper, table=pd.DataFrame({"x": [np.nan]}), z=[np.nan])
    exercise = Code(lambda words, key, table, z: key(min(words)), [case])
    assert check(exercise, lambda *_: "A").message == "Your answer: correct."
    assert not check(exercise, lambda *_: "B")


def test_random_cases_are_the_same_each_time():
    def message():
        exercise = Code(np.max, CASES, random_case=lambda rng: Case(z=rng.normal(size=3)))
        return check(exercise, lambda z: np.abs(z).max()).message

    assert "not right yet" in message() == message()


@pytest.mark.parametrize(
    ("exercise", "passes", "fails"),
    [
        (Pencil(np.pi), 3.14, 3.15),
        (Pencil(0.00123), 0.0012, 0),
        (Pencil(0), 0.001, 0.01),
        (Pencil(1_000_000), 1e6, 1_000_001),
        (Pencil([[1, 2], [3, 4]], tolerance=0), [1, 2, 3, 4], [1, 2, 3, 4.001]),
    ],
)
def test_a_pencil_answer_may_be_rounded_but_not_away(exercise, passes, fails):
    assert check(exercise, passes)
    assert not check(exercise, fails)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (lambda: Pencil("cat"), "finite numbers"),
        (lambda: Pencil(1, {"advice": 1.001}), "would be marked right"),
        (lambda: Pencil([1, 2], {"advice": 1}), "as many numbers"),
        (lambda: Code(np.max, []), "at least one Case"),
        (lambda: Code(3, CASES), "use Pencil"),
        (lambda: Code(np.max, CASES, {"advice": np.min}), "list of pairs"),
        (lambda: Case([1, 2]), "give each argument its name"),
        (lambda: check(Code(np.max, [[1, 2]]), max), "must be a Case"),
        (lambda: check(Code(lambda z: z[9], CASES), max), "exercise is faulty.*out of bounds"),
        (lambda: check(Code(lambda z: {}, CASES), max), "exercise is faulty"),
        (lambda: check(Code(lambda a, b: a - b, Case(b=1, a=5)), max), "in the order of"),
        (lambda: check(max, "softmax"), "the exercise first"),
    ],
)
def test_a_faulty_exercise_is_refused_and_not_blamed_on_the_student(faulty, message):
    with pytest.raises((TypeError, ValueError), match=message):
        faulty()
