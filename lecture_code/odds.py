"""Reading a fitted model's weights as odds ratios, with confidence intervals."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import norm
from sklearn.preprocessing import StandardScaler

from .functions import aug, softmax
from .inputs.arrays import Floats
from .model import SoftmaxRegression
from .model.solver.products import dense

_MOST_WEIGHTS = 2000
# An estimate that is off by this many standard errors takes a 95% interval's coverage to 94.5%.
_LARGEST_BIAS = 0.2
_NO_OPTIMUM = (
    "The classes are separable, or the fit stopped short. Refit with l2=0 and tol=1e-10. If "
    "this stays, an odds ratio is 0 or infinite: use fewer columns, or merge rare categories."
)


@dataclass(repr=False)
class OddsRatios:
    """What ``odds_ratios`` returns. It prints as a table."""

    #: What one more unit of a column multiplies the odds by, of shape (K - 1, d).
    ratio: Floats
    #: The lower end of each confidence interval.
    low: Floats
    #: The upper end.
    high: Floats
    #: Names for the rows, like "b against a".
    comparisons: list[str]
    #: Names for the columns.
    columns: list[str]
    #: The confidence level.
    level: float

    def __repr__(self) -> str:
        width = max(map(len, self.columns))
        lines = [f"{'':{width}} odds ratio  {100 * self.level:g}% interval"]
        for comparison, *row in zip(self.comparisons, self.ratio, self.low, self.high, strict=True):
            lines.append(comparison)
            for column, *numbers in zip(self.columns, *row, strict=True):
                ratio, low, high = map(_shown, numbers)
                lines.append(f"  {column:{width}} {ratio:>8}  {low} to {high}")
        return "\n".join(lines)


def _shown(ratio: float) -> str:
    """A ratio near 1, as for a column in small units, needs more than three digits."""
    return f"{ratio:.{max(3, 2 - int(np.log10(abs(ratio - 1) or 1)))}g}"


def odds_ratios(
    model: SoftmaxRegression, X: Any, reference: object = None, level: float = 0.95
) -> OddsRatios:
    """Say what one more unit of each column does to the odds of each class against a reference.

    The other columns are held fixed. The intervals are Wald's, from the Hessian, as
    appendix C derives them. They assume independent rows, and several of each class for
    each column. Fit with ``l2=0``. The limit is 2,000 weights.

    Parameters
    ----------
    model
        A fitted ``SoftmaxRegression``. From a pipeline, give ``pipeline[-1]``.
    X
        The table that it was fitted on. From a pipeline, ``pipeline[:-1].transform(X)``.
    reference
        The label of the class to compare with. By default, the first of ``classes_``.
    level
        The confidence level, between 0 and 1.

    Raises
    ------
    ValueError
        If the intervals would be false: for separable classes, columns that depend on each
        other, a penalty that moves the weights, or sample or class weights.

    Examples
    --------
    >>> from lecture_code import SoftmaxRegression, odds_ratios
    >>> X = [[0]] * 48 + [[1]] * 35
    >>> y = ["no"] * 40 + ["yes"] * 8 + ["no"] * 10 + ["yes"] * 25
    >>> odds_ratios(SoftmaxRegression(l2=0).fit(X, y), X)
       odds ratio  95% interval
    yes against no
      x0     12.5  4.35 to 35.9
    """
    if not isinstance(model, SoftmaxRegression):
        raise TypeError(
            "model must be a SoftmaxRegression. From a pipeline, give pipeline[-1] "
            "and pipeline[:-1].transform(X)"
        )
    n = len(model.class_scores(X))  # which checks the model, and X's columns and values
    labels = model.classes_.tolist()
    if reference not in [None, *labels]:
        raise ValueError(f"reference must be one of the labels {labels}, not {reference!r}")
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level}")
    if model.weights_.size > _MOST_WEIGHTS:
        raise ValueError("the model has more than 2,000 weights, which is the limit")
    base = 0 if reference is None else labels.index(reference)
    others = np.arange(len(labels)) != base
    table = np.asarray(dense(X), float).reshape(n, -1)
    slopes = model.coef_[others] - model.coef_[base]
    reach = norm.ppf((1 + level) / 2) * _standard_errors(model, table, others)
    if np.max(abs(slopes) + reach) > 700:
        raise ValueError(
            "An interval is too large to store. Scale the columns, so that 1 is a usual change."
        )
    return OddsRatios(
        np.exp(slopes),
        np.exp(slopes - reach),
        np.exp(slopes + reach),
        [f"{label} against {labels[base]}" for label in model.classes_[others]],
        list(getattr(model, "feature_names_in_", [f"x{j}" for j in range(table.shape[1])])),
        level,
    )


def _standard_errors(model: SoftmaxRegression, X: Floats, others: NDArray[np.bool_]) -> Floats:
    """Return those of the other classes' slopes against the reference, or say why it cannot."""
    n, d = X.shape
    fitted_on = getattr(model, "_fitted_on", None)
    if fitted_on is None:
        raise ValueError(
            "The model was fitted with sample or class weights, which make the intervals "
            "false, or by a version before 1.4. Refit it with no weights."
        )
    if not np.allclose(fitted_on, np.r_[n, model.l2, X.max(0), (X**2).sum(0)], rtol=1e-4):
        raise ValueError("X must be the whole table that the model was fitted on, with this l2")

    # Standardised columns keep the Hessian well conditioned, whatever their units.
    scaler = StandardScaler()
    A = aug(scaler.fit_transform(X))
    if np.linalg.matrix_rank(A, rtol=1e-6) <= d:
        raise ValueError(
            "Some columns are linearly dependent, so their weights are not determined. Drop any "
            "that is constant or a sum of others, and one of each set of one-hot columns."
        )
    P = softmax(aug(X) @ model.weights_.T).T[others]
    blocks = [[(A.T * p * ((k == j) - q)) @ A for j, q in enumerate(P)] for k, p in enumerate(P)]
    try:
        covariance = np.linalg.inv(np.block(blocks))
    except np.linalg.LinAlgError:
        raise ValueError(_NO_OPTIMUM) from None
    # Each class's own block, of shape (d + 1, d + 1).
    own = np.einsum("kakb->kab", covariance.reshape(2 * (len(P), d + 1)))

    # How far the fit lies from the unpenalised optimum, in standard errors.
    penalty_gradient = np.insert(model.l2 * model.coef_[others] / scaler.scale_, 0, 0, 1).ravel()
    bias = n * abs(penalty_gradient @ covariance @ penalty_gradient) ** 0.5
    if bias > _LARGEST_BIAS:
        raise ValueError(
            f"The penalty moves the weights by up to {bias:.2g} standard errors, so the intervals "
            "would be false. Refit with l2=0, which also shows if the classes are separable."
        )
    bias += (2 * n * model.gap_ * model.loss_curve_[-1]) ** 0.5  # the fit may have stopped short
    # With no optimum, the standard errors grow so large that the bias looks small. But Newton's
    # step would still change some score by about 1, and this product bounds that change.
    largest_score_error = abs(np.vecdot(A @ own, A).sum(axis=0)).max() ** 0.5
    if not bias * max(largest_score_error, 0.5 / _LARGEST_BIAS) < 0.5:
        raise ValueError(_NO_OPTIMUM)
    return np.einsum("kaa->ka", own)[:, 1:] ** 0.5 / scaler.scale_
