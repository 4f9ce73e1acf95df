"""Answers that students write, right and wrong, to the book's exercises."""

import math
import sys

import numpy as np
import pytest
from numpy import exp, log
from scipy import special

from lecture_code import aug, check, gradient_descent, loss_and_gradient, softmax


def errors(W, X, y):
    return softmax(aug(X) @ W.T) - np.eye(len(W))[y]


def over_rows(e):
    return e / e.sum(axis=1, keepdims=True)


def softmax_of(z):
    return exp(z - z.max()) / exp(z - z.max()).sum()


def in_place(z):
    z -= z.max()
    return softmax_of(z)


def step_in_place(W, X, y, step_size):
    W -= step_size * loss_and_gradient(W, X, y)[1]
    return W


def forgets_to_return(z):
    special.softmax(z)


def shifted_by(pick):
    return lambda z: pick(z) + log(exp(z - pick(z)).sum())


@pytest.mark.parametrize(
    ("name", "answer", "diagnosis"),
    [
        ("mend_denominator", lambda z: exp(z) / softmax(z).sum(), "p_0 mistake"),
        ("mend_denominator", lambda z: exp(z) / exp(z).sum() ** 0.5, "p_0 mistake"),
        ("softmax", exp, "denominator is wrong or missing"),
        ("softmax_rows", lambda z: over_rows(special.expit(z)), "normalised sigmoids"),
        ("softmax", lambda z: z / sum(z), "Exponentiate them first"),
        ("softmax", lambda z: exp(z) / sum(z), "raw scores"),
        ("softmax_rows", lambda z: special.softmax(z, axis=0), "wrong axis"),
        ("softmax_rows", special.softmax, "one sum for the whole batch"),
        ("softmax_rows", lambda z: exp(z) / exp(z).sum(1), "keepdims"),
        ("stable_softmax", lambda z: over_rows(exp(z - z.max())), "One maximum"),
        ("stable_softmax", lambda z: over_rows(exp(z - z.max()) + 1e-12), "own"),
        ("stable_softmax", lambda z: over_rows(exp(z)), "overflows"),
        ("class_scores", lambda W, X: X @ W[:, 1:].T, "intercept is missing"),
        ("class_scores", lambda W, X: X @ W.T, "intercept"),
        ("class_scores", lambda W, X: X @ W[:, :-1].T + W[:, -1], "intercept is misplaced"),
        ("predict", lambda W, X: np.argmax(aug(X) @ W, 1), "needs a transpose"),
        ("accuracy", lambda P, y: np.mean(P.argmax(0) == y), "wrong axis"),
        ("gradient", lambda W, X, y: -errors(W, X, y).T @ aug(X) / len(X), "flipped"),
        ("gradient", lambda W, X, y: aug(X).T @ errors(W, X, y) / len(X), "transposed"),
        ("gradient", lambda W, X, y: errors(W, X, y).T @ aug(X), "sum in place of a mean"),
        ("penalty_gradient", lambda W, l2: l2 * W, "penalised the intercepts"),
        ("cross_entropy", lambda z, y: -log(softmax(z)[range(len(y)), y]).mean(), "log of 0"),
        ("cross_entropy", lambda z, y: -log(softmax(z).max(1)).mean(), "y are unused"),
        ("cross_entropy", lambda z, y: softmax(z).max(1).mean(), "leaves y unused"),
        ("log_sigmoid", lambda t: log(special.expit(t) + 1e-12), "log of 0"),
        ("log_sigmoid", lambda t: np.logaddexp(0, -t), "sign is flipped"),
        ("softmax", softmax, "write it yourself"),
        ("softmax_rows", lambda z: np.array([softmax(row) for row in z]), "write it yourself"),
        ("train", lambda *given: gradient_descent(*given)[0], "write it yourself"),
        ("softmax", lambda z: special.softmax(z).round(4), "Do not round"),
        ("descent_step", step_in_place, "changed its input W"),
        ("log_odds", lambda p: math.log(p / (1 - p)), "math module"),
        ("logistic_model", lambda X, w: special.expit(aug(X) @ w), "order: w, X"),
        ("predict", lambda W, X: special.expit(aug(X) @ W.T).argmax(1), "scores themselves"),
        ("accuracy", lambda P, y: np.mean(P[range(len(y)), y] == P.max(1)), "tie"),
        ("temperature", 0.4, "more digits"),
        ("softmax", forgets_to_return, "return missing"),
        ("softmax", lambda z: z.summ(), "AttributeError"),
        ("softmax", lambda z: sys.exit(), "tried to exit"),
        ("softmax", lambda z: "hello", "hello"),
        ("softmax", [0.1, 0.9], "function itself"),
        ("temperature", "warm", "one number"),
        ("temperature", 1.00, "base"),
        ("standard_error", 0.0049, "square root"),
        ("softmax_by_hand", [0, 2 / 7, 5 / 7], "e^0"),
        ("softmax_by_hand", [12.5, 25, 62.5], "percentages"),
    ],
)
def test_each_kind_of_mistake_is_named(name, answer, diagnosis):
    verdict = check(name, answer)
    assert not verdict
    assert diagnosis in verdict.message
    assert "p_0" not in verdict.message or not name.startswith("softmax"), "chapter 4 is spoilt"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("is_distribution", lambda p: np.isclose(np.abs(p).sum(), 1)),
        ("is_distribution", lambda p: p[0] >= 0 and p[1:].max(initial=0) <= 1 and sum(p) == 1),
        ("is_distribution", lambda p: p.min() > -0.01 and np.isclose(p.sum(), 1)),
        ("predict", lambda W, X: np.abs(aug(X) @ W.T).argmax(1)),
        ("predict", lambda W, X: np.maximum(aug(X) @ W.T, 0).argmax(1)),
        ("log_sum_exp", shifted_by(lambda z: z[-1])),
        ("log_sum_exp", shifted_by(np.mean)),
        ("log_sum_exp", shifted_by(lambda z: z[np.abs(z).argmax()])),
        ("softmax", lambda z: exp(z) / exp(np.unique(z)).sum()),
        ("softmax", lambda z: exp(z) / (exp(z).sum() + 1e-8)),
        ("stable_softmax", lambda z: over_rows(exp(np.longdouble(z)))),
        ("log_odds", lambda p: log(p / (1 - p) + 1e-9)),
        ("log_sigmoid", lambda t: np.where(t < -500, t, log(special.expit(t) + 1e-15))),
        ("gradient", lambda W, X, y: errors(W, X, y)[:, : y.max() + 1].T @ aug(X) / len(X)),
        ("smallest_weights", lambda W: W - np.median(W, axis=0)),
        ("accuracy", lambda P, y: np.mean(P[range(len(y)), y] >= 0.4)),
        ("narrow_valley", [0.021, 459]),
    ],
)
def test_an_answer_that_suits_tidy_cases_is_wrong(name, answer):
    assert "not right yet" in check(name, answer).message


def test_a_match_on_the_first_case_alone_earns_no_advice():
    def like_exp_on_two_scores(z):
        return exp(z) if len(z) == 2 else np.cos(z)

    assert "by hand" in check("softmax", like_exp_on_two_scores).message


def test_the_smallest_failing_input_is_shown_and_the_two_results_differ():
    assert "z: [1., 3.]" in check("softmax", exp).message
    *_, yours, expected = check("softmax", lambda z: special.softmax(z).round(4)).message.split(
        "\n"
    )
    assert yours.partition(":")[2] != expected.partition(":")[2]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("softmax", softmax_of),
        ("softmax", lambda z: [1 / sum(np.e ** (b - a) for b in z) for a in z]),
        ("softmax", lambda z, dtype=np.float32: softmax_of(z.astype(dtype))),
        ("log_sum_exp", special.logsumexp),
        ("log_sigmoid", special.log_expit),
        ("log_odds", lambda p: 2 * np.arctanh(2 * p - 1)),
        ("is_distribution", lambda p: min(p) >= 0 and abs(sum(p) - 1) < 1e-9),
        ("predict", lambda W, X: [np.argsort(W @ np.r_[1, x])[-1] for x in X]),
        ("softmax_by_hand", (0.12, 0.25, 0.63)),
        ("temperature", 2 / 4.6),
    ],
)
def test_any_right_answer_passes(name, answer):
    assert check(name, answer).message == f"{name}: correct."


def test_changing_the_input_earns_a_remark_where_the_question_allows_it():
    verdict = check("softmax", in_place)
    assert verdict
    assert "changed its input z" in verdict.message


def test_only_the_call_that_is_shown_may_print(capsys):
    check("softmax", lambda z: print("given", len(z)) or (z if len(z) == 3 else special.softmax(z)))
    assert capsys.readouterr().out.startswith("given 3\nsoftmax: not right yet.")
