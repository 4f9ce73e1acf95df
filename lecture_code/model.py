"""Softmax regression as a scikit-learn classifier."""

import sys
import warnings
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import assert_all_finite, check_array, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._arrays import Floats
from ._solver import solve
from .functions import log_softmax, softmax

# Pixels in 0..255 are 255 times pixels in [0, 1]; honest new data is rarely 50 times the old.
_SUSPECT_SCALE = 50


class SoftmaxRegression(ClassifierMixin, BaseEstimator):
    """Multinomial logistic regression, trained to the optimum.

    It minimises the mean cross-entropy plus ``l2 / 2`` times the sum of the squared
    weights, leaving out the intercepts. For n rows this is scikit-learn's
    ``LogisticRegression`` with ``C = 1 / (l2 * n)``, or twice that for two classes.
    ``X`` must be dense. It need not be scaled, though the penalty depends on its units.

    Parameters
    ----------
    l2
        Strength of the penalty, 0 or more.
    tol
        The relative gap to reach: (objective - optimum) / optimum. The solver estimates
        the gap, and issues a ``ConvergenceWarning`` if it has to stop short.
    max_iter
        The most iterations to take.
    verbose
        Whether to print the objective at each iteration, on standard error.

    Attributes
    ----------
    weights_
        The book's W, of shape (K, d + 1), with the intercepts in column 0.
    classes_
        The K labels, sorted. Row k of ``weights_`` belongs to ``classes_[k]``.
    loss_curve_
        The objective at W = 0 and after each iteration.
    n_iter_
        The number of iterations taken.

    Examples
    --------
    >>> X, y = [[0], [1], [4], [5]], ["low", "low", "high", "high"]
    >>> model = SoftmaxRegression().fit(X, y)
    >>> model.predict([[0.5], [4.5]]).tolist()
    ['low', 'high']
    """

    _INPUT_TYPES: ClassVar = [np.float64, np.float32, np.uint8]

    def __init__(
        self, l2: float = 1e-4, *, tol: float = 1e-4, max_iter: int = 2000, verbose: bool = False
    ) -> None:
        self.l2 = l2
        self.tol = tol
        self.max_iter = max_iter
        self.verbose = verbose

    @property
    def coef_(self) -> Floats:
        """The weights without their intercepts, of shape (K, d)."""
        return self.weights_[:, 1:]

    @property
    def intercept_(self) -> Floats:
        """The intercepts, of shape (K,)."""
        return self.weights_[:, 0]

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from ``X``, of shape (n, d), and its n labels.

        ``sample_weight`` makes the mean a weighted one. A weight of 2 counts a row twice.
        """
        self._check_settings()
        # The solver finds NaN and infinity on a pass that it makes anyway.
        rows, labels = validate_data(self, X, y, dtype=self._INPUT_TYPES, ensure_all_finite=False)
        if labels.dtype.kind not in "biu":  # the check is a tenth of a small fit
            check_classification_targets(labels)
        shares = _shares(sample_weight, len(rows))
        if not shares.all():
            assert_all_finite(rows, input_name="X")
            rows, labels, shares = rows[shares > 0], labels[shares > 0], shares[shares > 0]
        classes, columns = np.unique(labels, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(f"y has only one class, {classes[0]}; fit needs at least two")

        solution = solve(rows, columns, shares, self.l2, self.tol, self.max_iter, self._report)
        self.classes_ = classes
        self.weights_: Floats = solution.W
        self.loss_curve_ = solution.loss_curve
        self.n_iter_ = len(solution.loss_curve) - 1
        self._usual_peaks = float(_row_peaks(rows).min()), solution.largest_input
        if solution.failure:
            message = f"The fit stopped short of the optimum: {solution.failure}."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def class_scores(self, X: ArrayLike) -> Floats:
        """Return the scores ``aug(X) @ weights_.T``, of shape (n, K)."""
        check_is_fitted(self)
        rows = validate_data(
            self, X, reset=False, dtype=[np.float64, np.float32], ensure_all_finite=False
        )
        # A large intercept cancels columns far from zero, which float32 cannot do.
        exact = np.float64 if np.abs(self.intercept_).max() > 1000 else rows.dtype
        with np.errstate(invalid="ignore", over="ignore"):
            scores = rows @ self.coef_.T.astype(exact) + self.intercept_.astype(exact)
        if not np.isfinite(scores).all():
            assert_all_finite(rows, input_name="X")
            raise ValueError("X holds values so large that the scores overflow")
        self._warn_if_rescaled(rows)
        # NumPy reduces over a few classes far faster when each class is contiguous.
        return np.asfortranarray(scores, dtype=rows.dtype)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the class scores or, for two classes, the log-odds of the second."""
        scores = self.class_scores(X)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the most probable label of each row."""
        columns = self.class_scores(X).argmax(axis=1)
        return self.classes_[columns]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the probabilities, of shape (n, K), in the order of ``classes_``."""
        return softmax(self.class_scores(X))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Return the logarithms of the probabilities."""
        return log_softmax(self.class_scores(X))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "weights_")

    def _check_settings(self) -> None:
        check_scalar(self.l2, "l2", Real, min_val=0)
        check_scalar(self.tol, "tol", Real, min_val=0, include_boundaries="neither")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        if not np.isfinite([self.l2, self.tol]).all():
            raise ValueError(f"l2 and tol must be finite, got {self.l2} and {self.tol}")

    def _report(self, iteration: int, loss: float) -> None:
        if self.verbose:
            print(f"iteration {iteration:3d}  objective {loss:.6f}", file=sys.stderr, flush=True)

    def _warn_if_rescaled(self, rows: Floats) -> None:
        smallest, largest = self._usual_peaks
        peak = float(_row_peaks(rows).max())
        # Small input is suspect only if every training row came near the top, as images do.
        too_small = smallest > largest / 2 and 0 < peak * _SUSPECT_SCALE < smallest
        if peak > _SUSPECT_SCALE * largest > 0 or too_small:
            warnings.warn(
                f"X has values up to {peak:.3g}, but the training data went up to "
                f"{largest:.3g}. Use the same scaling for both, such as pixels / 255.",
                UserWarning,
                stacklevel=4,
            )


def _row_peaks(rows: NDArray[Any]) -> NDArray[Any]:
    """Return the largest size of an entry in each of about 64 evenly spaced rows."""
    return np.abs(rows[:: max(1, len(rows) // 64)]).max(axis=1)


def _shares(sample_weight: ArrayLike | None, n: int) -> Floats:
    if sample_weight is None:
        return np.full(n, 1 / n)
    weights = check_array(sample_weight, ensure_2d=False, dtype=float, input_name="sample_weight")
    if weights.shape != (n,):
        raise ValueError(f"sample_weight has shape {weights.shape}, expected ({n},)")
    if weights.min() < 0:
        raise ValueError("sample_weight must not be negative")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row")
    return weights / weights.sum()
