"""The Python that the page runs. tests/browser runs it under Pyodide."""

import json

import pytest

from tools.site.in_page import MOST_OUTPUT, respond

RIGHT = "def my_softmax(z):\n    return np.exp(z) / np.exp(z).sum()\n"


def run(code, *earlier):
    printed = []
    request = {"name": "softmax", "variable": "my_softmax", "code": code, "earlier": earlier}
    return json.loads(respond(json.dumps(request), printed.append)), "".join(printed)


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
    ],
)
def test_a_fault_is_named_with_its_line(code, message):
    verdict, _ = run(code)
    assert not verdict["passed"]
    assert message in verdict["message"]


def test_a_last_expression_is_shown_and_a_flood_is_cut():
    assert run(RIGHT + "my_softmax(np.array([1.0, 3.0]))")[1] == "array([0.1192, 0.8808])\n"
    assert len(run(RIGHT + "for n in range(99999): print(n)")[1]) < MOST_OUTPUT + 50


def test_earlier_answers_lend_their_functions_but_never_the_answer():
    helper = RIGHT.replace("my_softmax", "helper") + "print('quiet')"
    assert run("my_softmax = helper", helper) == (
        {"passed": True, "message": "softmax: correct."},
        "",
    )
    assert not run("", RIGHT)[0]["passed"]
