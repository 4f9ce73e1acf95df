"""The sigmoid, softmax and Aug: the functions that the model is made of."""

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, as_floats, check_scores


def sigmoid(t: ArrayLike) -> Floats:
    """Return 1 / (1 + e^-t) for each entry of ``t``, without overflow.

    >>> sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    t = as_floats(t, allow_nan=False)
    small = np.exp(-np.abs(t))  # e^-t where t >= 0, and e^t elsewhere
    return np.where(t >= 0, 1, small) / (1 + small)


def subtract_max(z: ArrayLike, axis: int = -1) -> Floats:
    """Shift the scores so that the largest along ``axis`` is 0.

    >>> subtract_max([1000, 1001, 1002])
    array([-2., -1.,  0.])
    """
    z = as_floats(z)
    largest = z.max(axis=axis, keepdims=True, initial=-np.inf)
    check_scores(z, largest, axis)
    with np.errstate(over="ignore"):  # a gap too wide for a float becomes -inf
        return z - largest


def softmax(z: ArrayLike, axis: int = -1) -> Floats:
    """Turn scores into probabilities that sum to 1 along ``axis``.

    A score of -inf gets probability 0. NaN and +inf raise ``ValueError``.

    >>> softmax([-5, 2, 4]).round(4).tolist()
    [0.0001, 0.1192, 0.8807]
    """
    exponentials = np.exp(subtract_max(z, axis))
    exponentials /= exponentials.sum(axis=axis, keepdims=True)
    return exponentials


def log_softmax(z: ArrayLike, axis: int = -1) -> Floats:
    """Return the logarithm of ``softmax(z)``, even where softmax rounds to 0.

    >>> log_softmax([0, 1000])
    array([-1000.,     0.])
    """
    shifted = subtract_max(z, axis)
    shifted -= np.log(np.exp(shifted).sum(axis=axis, keepdims=True))
    return shifted


def aug(X: ArrayLike) -> Floats:
    """Put a 1 in front of a vector, or in front of each row of a matrix.

    >>> aug([7, 8])
    array([1., 7., 8.])
    """
    X = as_floats(X)
    if X.ndim not in (1, 2):
        raise ValueError(f"aug takes a vector or a matrix, not shape {X.shape}")
    ones = np.ones((*X.shape[:-1], 1), dtype=X.dtype)
    return np.concatenate([ones, X], axis=-1)
