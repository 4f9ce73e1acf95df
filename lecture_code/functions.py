"""The sigmoid, softmax and Aug: the functions that the model is made of."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import decorators
from .inputs.arrays import Floats
from .inputs.decorators import Array, checked


@checked(decorators.floats_without_nan)
def sigmoid(t: Array) -> Floats:
    """Return 1 / (1 + e^-t) for each entry, without overflow.

    >>> sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    small = np.exp(-np.abs(t))  # e^-t where t >= 0, and e^t elsewhere
    return np.where(t >= 0, 1, small) / (1 + small)


@checked(decorators.scores_along_axis)
@decorators.refuses_scores_with_no_softmax
def subtract_max(z: Array, axis: int = -1) -> Floats:
    """Shift the scores so that the largest along the axis is 0.

    >>> subtract_max([1000, 1001, 1002])
    array([-2., -1.,  0.])
    """
    return z - z.max(axis, keepdims=True)


def softmax(z: ArrayLike, axis: int = -1) -> Floats:
    """Turn scores into probabilities that sum to 1 along the axis.

    A score of -inf gets probability 0. NaN and +inf raise ``ValueError``.

    >>> softmax([-5, 2, 4]).round(4).tolist()
    [0.0001, 0.1192, 0.8807]
    """
    exponentials = np.exp(subtract_max(z, axis))
    denominator = exponentials.sum(axis, keepdims=True)
    exponentials /= denominator  # in place, which spares a copy
    return exponentials


def log_softmax(z: ArrayLike, axis: int = -1) -> Floats:
    """Return the logarithm of softmax, even where softmax rounds to 0.

    >>> log_softmax([0, 1000])
    array([-1000.,     0.])
    """
    shifted = subtract_max(z, axis)
    shifted -= np.log(np.exp(shifted).sum(axis, keepdims=True))
    return shifted


@checked(decorators.vector_or_matrix)
def aug(X: Array) -> Floats:
    """Put a 1 in front of a vector, or in front of each row of a matrix.

    >>> aug([7, 8])
    array([1., 7., 8.])
    """
    ones = np.ones((*X.shape[:-1], 1), X.dtype)  # one for each row
    return np.concatenate([ones, X], axis=-1)
