"""Softmax regression as a scikit-learn classifier."""

import sys
import warnings
from copy import copy
from math import inf, log
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, assert_all_finite, check_scalar, gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..functions import log_softmax, softmax
from ..inputs.arrays import Floats, refuse_distributions, refuse_masks
from ..threads import parallel_map
from .causes import cause
from .fit_inputs import ClassWeight, check_values, class_factors, row_weights
from .scale_check import usual_peaks, warn_if_rescaled
from .solver import solve
from .solver.minimise import Stop
from .solver.products import Matrix
from .solver.rows import Rows

# The intercept of a class with weight 0. Its exponential is 0 even in float64.
_NEVER = -750.0
# float32 keeps a score to about 4 decimal places only while its terms are smaller than this.
_LARGEST_FLOAT32_TERM = 300
# Rows are widened to float64 this many at a time, so that X is never held twice.
_ROWS_PER_BATCH = 2048


class SoftmaxRegression(ClassifierMixin, BaseEstimator):
    """Multinomial logistic regression, trained to a proved optimum.

    It minimises the mean cross-entropy plus ``l2 / 2`` times the sum of the squared
    weights, leaving out the intercepts. For n rows this is scikit-learn's
    ``LogisticRegression`` with ``C = 1 / (l2 * n)``, or twice that for two classes.
    With sample or class weights the mean is weighted, and n is the total weight.

    ``X`` may be an array, a DataFrame or a SciPy sparse matrix, which stays sparse.
    A stack of images is read as one row an image. ``X`` need not be scaled,
    though the penalty depends on its units.

    Parameters
    ----------
    l2
        Strength of the penalty, 0 or more.
    class_weight
        A dict from labels to weights, which multiply those of the rows; a label left
        out has weight 1. ``"balanced"`` gives every class the same total weight.
    tol
        The relative gap to reach: (objective - optimum) / optimum. A fit that cannot
        prove it issues a ``ConvergenceWarning``, which names the cause.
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
    gap_
        A proved upper bound on the relative gap, or infinity if there is none. The proof
        assumes only that rounding errors add up like independent ones.
    loss_curve_
        The objective at W = 0 and after each iteration.
    n_iter_
        The number of iterations taken.

    Notes
    -----
    With two classes, ``coef_`` has two rows that are opposites. scikit-learn's has one,
    which is our ``coef_[1] - coef_[0]``. The same goes for ``intercept_``.

    Examples
    --------
    >>> X, y = [[0], [1], [4], [5]], ["low", "low", "high", "high"]
    >>> model = SoftmaxRegression().fit(X, y)
    >>> model.predict([[0.5], [4.5]]).tolist()
    ['low', 'high']
    >>> model.gap_ <= model.tol
    True
    """

    def __init__(
        self,
        l2: float = 1e-4,
        *,
        class_weight: ClassWeight = None,
        tol: float = 1e-4,
        max_iter: int = 2000,
        verbose: bool = False,
    ) -> None:
        self.l2 = l2
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter
        self.verbose = verbose

    @property
    def coef_(self) -> Floats:
        """The weights without their intercepts, of shape (K, d), for two classes too.

        Only differences of rows have a meaning, so ``np.exp(coef_)`` holds no odds ratios.
        For those, use :func:`odds_ratios`.
        """
        return self.weights_[:, 1:]

    @property
    def intercept_(self) -> Floats:
        """The intercepts, of shape (K,)."""
        return self.weights_[:, 0]

    def fit(self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from ``X``, of shape (n, d), and its n labels. A failure changes nothing.

        ``sample_weight`` makes the mean a weighted one. A weight of 2 counts a row twice.
        """
        fitted = copy(self)
        if failure := fitted._learn(X, y, sample_weight):
            message = f"The fit is not proved to be optimal (gap_ = {fitted.gap_:.2g}): {failure}."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.__dict__ = fitted.__dict__
        return self

    def class_scores(self, X: Matrix) -> Floats:
        """Return the scores ``aug(X) @ weights_.T``, of shape (n, K)."""
        scores, dtype = self._scores(X)
        return scores.astype(dtype, copy=False)

    def decision_function(self, X: Matrix) -> Floats:
        """Return the class scores or, for two classes, the log-odds of the second."""
        scores, dtype = self._scores(X)
        return (scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores).astype(dtype)

    def predict(self, X: Matrix) -> NDArray[Any]:
        """Return the most probable label of each row."""
        scores, _ = self._scores(X)
        return self.classes_[scores.argmax(axis=1)]

    def predict_proba(self, X: Matrix) -> Floats:
        """Return the probabilities, of shape (n, K), in the order of ``classes_``."""
        scores, dtype = self._scores(X)
        # NumPy reduces over a few classes far faster when each class is contiguous.
        return softmax(np.asfortranarray(scores)).astype(dtype, copy=False)

    def predict_log_proba(self, X: Matrix) -> Floats:
        """Return the logarithms of the probabilities."""
        scores, dtype = self._scores(X)
        return log_softmax(np.asfortranarray(scores)).astype(dtype, copy=False)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "weights_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Open models stored by version 1.0, which had no class weights and no proof."""
        unproved = {"gap_": inf} if "weights_" in state else {}
        super().__setstate__({"class_weight": None, **unproved, **state})

    def _learn(self, X: Matrix, y: Any, sample_weight: ArrayLike | None) -> str:
        """Set the fitted attributes. Return why there is no proof, or nothing if there is one."""
        self._check_settings()
        refuse_masks(X, y, sample_weight)
        refuse_distributions(y)
        is_half = getattr(X, "dtype", None) == np.float16
        X, y = validate_data(
            self,
            _flattened(X),
            y,
            accept_sparse="csr",
            dtype=np.float32 if is_half else [np.float64, np.float32, np.uint8],
            ensure_all_finite=False,  # check_values sees it, in a pass that the solver needs
        )
        X = sparse.csr_array(X) if sparse.issparse(X) else X
        if y.dtype.kind not in "biu":  # the check is a tenth of a small fit
            check_classification_targets(y)
        classes = np.unique(y)
        columns = np.searchsorted(classes, y)
        weights = row_weights(sample_weight, len(y))
        totals = np.bincount(columns, weights).astype(float)
        factors = class_factors(self.class_weight, classes, columns, totals)
        weights = weights * factors[columns]
        counted = totals * factors > 0
        if counted.sum() < 2:
            found = f"only one class, {classes[counted][0]}," if counted.any() else "no class"
            raise ValueError(f"y has {found} with any weight; fit needs at least two")
        if not weights.all():
            assert_all_finite(X, input_name="X")
            kept = weights > 0
            X = X[kept]
            columns = np.cumsum(counted)[columns[kept]] - 1
            weights = weights[kept]

        K = int(counted.sum())
        with parallel_map(X.size * K) as each:
            rows = Rows(X, K, each)
            check_values(rows)
            self._usual_peaks = usual_peaks(rows)
            # By this, odds_ratios knows the table again. It takes no weighted fit.
            summary = np.r_[rows.n, self.l2, rows.stats.max, rows.stats.sum_squares]
            self._fitted_on = None if sample_weight is not None or self.class_weight else summary
            self.loss_curve_ = [log(K)]
            weights = weights / weights.sum()
            learned, self.gap_, stop = solve(
                rows, columns, weights, float(self.l2), self.tol, self._record
            )
        W = np.zeros((len(classes), rows.d + 1))
        W[:, 0] = _NEVER
        W[counted] = learned
        self.classes_ = classes[totals > 0]
        self.weights_: Floats = W if totals.all() else W[totals > 0]
        self.n_iter_ = len(self.loss_curve_) - 1
        if stop is Stop.PROVED:
            return ""
        names = list(getattr(self, "feature_names_in_", range(rows.d)))
        return cause(stop, rows, names, self.l2, self.max_iter)

    def _scores(self, X: Matrix) -> tuple[Floats, np.dtype[Any]]:
        """Return the scores, as precisely as they need, and the type that results take."""
        check_is_fitted(self)
        refuse_masks(X)
        X = validate_data(
            self,
            _flattened(X),
            reset=False,
            accept_sparse="csr",
            dtype=[np.float64, np.float32],
            ensure_all_finite=False,
        )
        with np.errstate(invalid="ignore", over="ignore"):
            exact = X.dtype if X.dtype == np.float64 or self._suits_float32() else np.float64
            slopes = self.coef_.T.astype(exact, order="C", copy=False)
            if exact == X.dtype or sparse.issparse(X):
                scores = X @ slopes
            else:
                scores = np.vstack(
                    [X[part] @ slopes for part in gen_batches(len(X), _ROWS_PER_BATCH)]
                )
            scores += self.intercept_.astype(exact)
        if not np.isfinite(scores).all():
            assert_all_finite(X, input_name="X")
            raise ValueError("X holds values so large that the scores overflow")
        warn_if_rescaled(X, *self._usual_peaks)
        return scores, X.dtype

    def _suits_float32(self) -> bool:
        """Large terms may cancel in a score, and leave little but their rounding errors."""
        length = np.sqrt(np.vecdot(self.coef_, self.coef_))
        terms = length * self._usual_peaks[1] + np.abs(self.intercept_)
        return bool(terms.max() < _LARGEST_FLOAT32_TERM)

    def _check_settings(self) -> None:
        check_scalar(self.l2, "l2", Real, min_val=0)
        check_scalar(self.tol, "tol", Real, min_val=0, include_boundaries="neither")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        if not np.isfinite([self.l2, self.tol]).all():
            raise ValueError(f"l2 and tol must be finite, got {self.l2} and {self.tol}")

    def _record(self, loss: float) -> bool:
        """Note an iteration's loss, and say whether another iteration is allowed."""
        iteration = len(self.loss_curve_)
        self.loss_curve_.append(loss)
        if self.verbose:
            print(f"iteration {iteration:3d}  objective {loss:.6f}", file=sys.stderr, flush=True)
        return iteration < self.max_iter


def _flattened(X: Matrix) -> Matrix:
    return X.reshape(len(X), -1) if isinstance(X, np.ndarray) and X.ndim > 2 else X
