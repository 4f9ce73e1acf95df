"""Speed, counted in passes over the data. Each budget is about a third above what is used."""

import numpy as np
import pytest
from reference import awkward_problem

from lecture_code import SoftmaxRegression
from lecture_code.model.solver.objective import Objective
from tools.bench.problems import one_hot, synthetic


@pytest.fixture
def passes(monkeypatch):
    """Fit, and count the values that were read, in units of X's. float64 counts double."""
    read, at = [], Objective.at

    def counted(self, W):
        read.append(self.rows.X.size * self.dtype.itemsize / 4)
        return at(self, W)

    def fit(X, y, l2=1e-4):
        SoftmaxRegression(l2).fit(X, y)
        return sum(read) / X.size

    monkeypatch.setattr(Objective, "at", counted)
    return fit


@pytest.mark.parametrize(("l2", "budget"), [(1e-4, 20), (1e-6, 36)])
def test_mnist(passes, mnist, l2, budget):
    assert passes(mnist.X_train, mnist.y_train, l2) < budget


@pytest.mark.parametrize(
    ("shape", "budget"),
    [((100_000, 50, 5, 0), 9), ((20_000, 150, 40, 0.8), 23), ((300, 4000, 4, 0), 4)],
    ids=["tall", "many correlated classes", "wide"],
)
def test_gaussian_columns(passes, shape, budget):
    assert passes(*synthetic(*shape)) < budget


def test_one_hot_columns(passes):
    assert passes(*one_hot(60_000, [2, 3, 5, 8, 20, 100, 2000], 2), 1e-5) < 22


def test_outliers_among_many_columns_and_classes(passes):
    X, y = awkward_problem(0, "plain", 6000, 200, 10)
    X[7, 0] = X[np.arange(30) * 200, 1] = 9999999
    assert passes(X, y) < 60
