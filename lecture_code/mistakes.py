"""Formulas that look like softmax and are not. They are wrong on purpose."""

import numpy as np
from numpy.typing import ArrayLike

from .functions import sigmoid
from .inputs.arrays import Floats, as_floats
from .inputs.decorators import Array, checked, floats


@checked(floats)
def naive_softmax(z: Array) -> Floats:
    """Softmax exactly as its formula reads.

    Scores far from 0 break it.

    >>> naive_softmax([0, 0])
    array([0.5, 0.5])
    """
    exponentials = np.exp(z)
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def normalised_sigmoids(z: ArrayLike) -> Floats:
    """One sigmoid for each score, divided by their sum.

    >>> normalised_sigmoids([2, 4]).round(3)
    array([0.473, 0.527])
    """
    sigmoids = sigmoid(z)
    return sigmoids / sigmoids.sum(axis=-1, keepdims=True)


@checked(floats)
def mistaken_formula(z: Array, p: Array) -> Floats:
    """The p_0 mistake: e^(z_k) over the sum of the p_j, which must be given.

    >>> mistaken_formula([0, 0], p=[2, 2])
    array([0.25, 0.25])
    """
    return np.exp(z) / p.sum(axis=-1, keepdims=True)


@checked(floats)
def first_reading(z: Array) -> Floats:
    """The p_0 mistake, if the p_j are taken to sum to 1: p_k = e^(z_k).

    >>> first_reading([-5, 2, 4]).round(1)
    array([ 0. ,  7.4, 54.6])
    """
    return np.exp(z)


@checked(floats)
def second_reading(z: Array) -> Floats:
    """The p_0 mistake, with its equations solved together: p_k = e^(z_k) / sqrt(Z).

    >>> second_reading([-5, 2, 4]).round(3).tolist()
    [0.001, 0.938, 6.934]
    """
    exponentials = np.exp(z)
    return exponentials / np.sqrt(exponentials.sum(axis=-1, keepdims=True))


def iterate_mistake(z: ArrayLike, start: ArrayLike, steps: int) -> Floats:
    """Feed the mistaken formula its own output. Row t is p after t steps.

    >>> iterate_mistake([0, 0], start=[0.9, 0.1], steps=3).sum(axis=1)
    array([1., 2., 1., 2.])
    """
    history = [as_floats(start)]
    for _ in range(steps):
        history.append(mistaken_formula(z, history[-1]))
    return np.array(history)
