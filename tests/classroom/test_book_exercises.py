"""The book's own exercises, as printed."""

import doctest
import re

import numpy as np
import pytest

import lecture_code
from lecture_code import Pencil, check
from lecture_code.classroom import READY_NAMES
from lecture_code.classroom.exercises import EXERCISES
from tools.exercises import all_exercises
from tools.markdown import code_blocks

PRINTED = {exercise.name: exercise for exercise in all_exercises() if not exercise.marking}
PENCIL = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Pencil)]
CODE = [name for name in EXERCISES if name not in PENCIL]


def ready():
    return {"np": np} | {name: getattr(lecture_code, name) for name in (*READY_NAMES, "check")}


def verdict_of(code):
    names = ready()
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
    for bug in code_blocks(exercise.question.source):
        verdict = verdict_of(f"{bug}\n{exercise.check_line}")
        assert not verdict.passed
        assert "by hand" not in verdict.message, "the printed bug has no diagnosis"


@pytest.mark.parametrize("name", PENCIL)
def test_each_listed_pencil_mistake_gets_its_advice(name):
    for advice, answer in EXERCISES[name].mistakes.items():
        assert advice in check(name, answer).message


@pytest.mark.parametrize("name", PENCIL)
def test_unlisted_pencil_answers_are_wrong(name):
    right, rng = EXERCISES[name].right, np.random.default_rng(0)
    for entry in np.eye(len(right)):
        small = max(0.011, 1.1 * (EXERCISES[name].tolerance or 0))
        shares = right[right != 0] * 0.08
        for change in [small, -small, 1, np.nan, np.inf, *shares, *rng.normal(3, 1, 5)]:
            assert not check(name, right + np.where(entry, change, 0))
    for answer in [-right, [*right, 0], [], "1", [str(number) for number in right], {1: 2}, abs]:
        assert not check(name, answer)


@pytest.mark.parametrize("name", CODE)
def test_each_listed_function_is_wrong_and_gets_its_own_advice(name):
    exercise = EXERCISES[name]
    assert exercise.random_case
    for function, advice in exercise.mistakes:
        verdict = check(name, function)
        # Lists of mistakes are shared, and a wrong axis is no mistake on one vector.
        if advice not in verdict.message:
            assert "keepdims" in advice or "whole batch" in advice, verdict.message
            assert name in ("softmax", "mend_denominator"), verdict.message


@pytest.mark.parametrize("name", CODE)
def test_the_sample_call_gives_what_it_says(name):
    names = ready()
    exec(PRINTED[name].solution_code, names)
    blocks = re.findall("```pycon\n(.*?)```", PRINTED[name].question.source, re.DOTALL)
    examples = doctest.DocTestParser().get_examples("\n".join(blocks))
    assert any(example.want for example in examples)
    for example in examples:
        if example.want:
            got = eval(example.source.removeprefix("print"), names)
            expected = eval(example.want, {"array": np.array})
            np.testing.assert_allclose(got, expected, atol=5.1e-5)
        else:
            exec(example.source, names)


def test_an_unknown_name_lists_the_near_ones():
    with pytest.raises(ValueError, match=r"Did you mean.*softmax_rows"):
        check("softmax_row", None)
