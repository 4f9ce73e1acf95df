"""The Python that the page runs. tests/browser runs it under Pyodide."""

import json

import numpy as np
import pytest

from tools.answers.in_page import MOST_OUTPUT, respond

RIGHT = "def my_softmax(z):\n    return np.exp(z) / np.exp(z).sum()\n"
CORRECT = {"passed": True, "message": "Correct."}


def run(code, *earlier, name="softmax", variable="my_softmax"):
    printed = []
    request = {"name": name, "variable": variable, "marking": "", "code": code, "earlier": earlier}
    return json.loads(respond(json.dumps(request), printed.append, len)), "".join(printed)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "x = 1\ndef my_softmax(z)\n    pass",
            "SyntaxError: expected ':'\nline 2: def my_softmax(z)",
        ),
        ("x = 1\n\ny = softmax([np.nan])", "contain NaN\nline 3: y = softmax([np.nan])"),
        ("import sys\nsys.exit()", "SystemExit\nline 2"),
        ("def softmax(z): ...", "must define my_softmax"),
        ("check('temperature', 0.44)", "must define my_softmax"),
        ("x = input('z?')", "input() cannot ask you anything here"),
        ("x = ln(2)", "The natural logarithm is np.log."),
        ("x = np.ln(2)", "The natural logarithm is np.log."),
        ("def my_softmax(z):\n    return exp(z)", "Did you mean np.exp?"),
        ("def my_softmax(z):\n    return np.e^z", "a power is written **"),
        ("def my_softmax(z):\n    return false", "Python writes it False."),
    ],
)
def test_a_fault_is_named_with_its_line(code, message):
    verdict, _ = run(code)
    assert not verdict["passed"]
    assert message in verdict["message"]


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [("softmax_by_hand", "[1/8, ..., ...]", "Partly done"), ("temperature", "0.43", "is close")],
)
def test_a_pencil_answer_that_is_on_its_way_is_told_so(name, answer, message):
    verdict, _ = run(f"answer = {answer}", name=name, variable="answer")
    assert not verdict["passed"]
    assert message in verdict["message"]


def test_a_last_expression_is_shown_and_a_flood_is_cut():
    assert run(RIGHT + "my_softmax(np.array([1.0, 3.0]))")[1] == "array([0.1192, 0.8808])\n"
    assert len(run(RIGHT + "for n in range(99999): print(n)")[1]) < MOST_OUTPUT + 50


def test_earlier_answers_lend_their_functions_but_never_the_answer():
    helper = RIGHT.replace("my_softmax", "helper") + "print('quiet')"
    assert run("my_softmax = helper", helper) == (CORRECT, "")
    assert not run("", RIGHT)[0]["passed"]


def test_an_earlier_answer_keeps_its_other_names_to_itself():
    earlier = "sum = 8\nbase = np.e\ndef power(z):\n    return base**z"
    code = "base = 2\ndef my_softmax(z):\n    return power(z) / sum(power(z))"
    assert run(code, earlier)[0] == CORRECT


@pytest.mark.parametrize(
    "harm",
    [
        "def my_softmax(z):\n    np.exp = z",
        "del np.exp",
        "import builtins\nbuiltins.len = None",
        "np.seterr(all='raise')",
    ],
)
def test_a_check_leaves_nothing_behind(harm):
    settings = np.geterr()
    assert not run(harm)[0]["passed"]
    assert run(RIGHT)[0] == run(RIGHT, harm)[0] == CORRECT
    assert np.geterr() == settings
