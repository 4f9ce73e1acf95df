"""Speed, as a count of multiplications. Each budget is about a third above what is used."""

import sys

import numpy as np
import pytest
from reference import awkward_problem
from sklearn.datasets import make_blobs
from threadpoolctl import threadpool_limits

from lecture_code import SoftmaxRegression
from lecture_code.model.solver import gram, hessian, products
from tools.bench.problems import one_hot, synthetic


def _product(X, table):
    n_classes = len(table) if table.shape[1] == X.shape[0] else table.shape[1]
    return (X.size + X.shape[0]) * n_classes * table.itemsize


def _exact_hessian(objective, P):
    return 8 * objective.rows.n * (len(P) * (objective.rows.d + 1)) ** 2 / 2


# Every matrix product and factorisation of a fit is in one of these. Each count is weighted by
# the bytes of a number, since float64 takes twice as long as float32.
KERNELS = {
    products.aug_times.__code__: lambda X, W: _product(X, W),
    products.aug_transposed_times.__code__: lambda X, E: _product(X, E),
    gram.gram.__code__: lambda rows, columns, weights, sample: (
        len(sample) * (len(columns) + 1) ** 2 / 2 * rows.X.dtype.itemsize
    ),
    gram.cholesky_solver.__code__: lambda H: len(H) ** 3 / 6 * H.itemsize,
    gram.cholesky_solver(np.eye(1)).__code__: lambda b: len(b) * b.nbytes,
    hessian._hessian.__code__: _exact_hessian,
}


def work(X, y, l2=1e-4):
    """Fit, and return all its multiplications, in units of one float32 pass over X."""
    counts = []

    def count(frame, event, _):
        if event == "call" and (cost := KERNELS.get(code := frame.f_code)):
            counts.append(cost(*(frame.f_locals[n] for n in code.co_varnames[: code.co_argcount])))

    with threadpool_limits(1):
        sys.setprofile(count)
        try:
            SoftmaxRegression(l2).fit(X, y)
        finally:
            sys.setprofile(None)
    return sum(counts) / (2 * 4 * (X.size + X.shape[0]) * (y.max() + 1))


@pytest.mark.parametrize(("l2", "budget"), [(1e-4, 31), (1e-6, 69)])
def test_mnist(mnist, l2, budget):
    assert work(mnist.X_train, mnist.y_train, l2) < budget


@pytest.mark.parametrize(
    ("shape", "budget"),
    [((100_000, 50, 5, 0), 10), ((20_000, 150, 40, 0.8), 25), ((300, 4000, 4, 0), 34)],
    ids=["tall", "many correlated classes", "wide"],
)
def test_gaussian_columns(shape, budget):
    assert work(*synthetic(*shape)) < budget


def test_one_hot_columns():
    assert work(*one_hot(60_000, [2, 3, 5, 8, 20, 100, 2000], 2), 1e-5) < 430


def test_outliers_among_many_columns_and_classes():
    X, y = awkward_problem(0, "plain", 6000, 200, 10)
    X[7, 0] = X[np.arange(30) * 200, 1] = 9999999
    assert work(X, y) < 100


def test_two_columns_of_times_in_milliseconds():
    X, y = awkward_problem(0, "plain", 20_000, 30, 5)
    rng = np.random.default_rng(0)
    start = 1.7e12 + rng.uniform(0, 3e10, len(X))
    assert work(np.column_stack([start, start + rng.exponential(10, len(X)), X]), y) < 40


def test_a_thousand_classes():
    assert work(*make_blobs(5000, 20, centers=1000, random_state=0)) < 150
