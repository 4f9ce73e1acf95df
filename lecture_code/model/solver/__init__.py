"""What ``SoftmaxRegression.fit`` runs. docs/solver.md gives a reading order, and the proof.

It tries up to three methods, each from where the last one stalled. They differ in precision, and
in their Newton columns: those whose weights get Newton's steps, while L-BFGS moves the rest.

1. L-BFGS in float32, if float32 is precise enough for a proof;
2. L-BFGS in float64, with Newton's method on any few columns that dwarf the rest;
3. Newton's method on all the columns, if its Hessian is affordable.

A small problem goes straight to the third.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

import numpy as np
from numpy.linalg import norm

from ...inputs.arrays import Floats, Integers
from .basis import change_basis, exact_shift
from .minimise import Stop, minimise
from .objective import Objective
from .rounding import product_error
from .rows import Rows
from .start import starting_weights

# Newton's method comes first if one Hessian takes fewer multiplications than this.
_CHEAP_HESSIAN = 1e8
# It is not used at all past this many multiplications, or this many unknowns (128 MB).
_DEAREST_HESSIAN = 1e12
_MOST_UNKNOWNS = 4000
# L-BFGS gives way to Newton's method after this many iterations, plus one for every four unknowns.
_LBFGS_ITERATIONS = 60
# A column dwarfs the rest if its mean square is this many times the median one's, and l2's.
_DWARFS = 1e6
# The largest such columns get Newton's steps, until they have over this many weights.
_MOST_DWARFING_WEIGHTS = 200
# The penalty and the sample weights must be within this factor of 1 to be squared in float32.
_FLOAT32_RANGE = 1e15
# Just under 32 MB, the largest block that changes how glibc allocates.
_LARGE_BLOCK = 31_000_000


def solve(
    rows: Rows,
    y: Integers,
    sample_weight: Floats,
    l2: float,
    tol: float,
    record: Callable[[float], bool],
) -> tuple[Floats, float, Stop]:
    """Minimise the objective. ``y`` holds class numbers, and ``sample_weight`` sums to 1.

    ``record`` takes each iteration's loss, and says whether another is allowed. Return the
    weights, (K, d + 1) with the intercepts in column 0; a proved bound on their relative gap,
    (objective - optimum) / optimum, or infinity; and why the last method stopped.
    """
    # Once glibc's malloc has freed a large block, it reuses memory for smaller ones, and stops
    # asking the system for each temporary array. That saves a third of a sparse fit's time.
    np.empty(_LARGE_BLOCK, np.uint8)
    shift = exact_shift(rows)
    W: Any = None
    for data, newton_columns, most_iterations in _methods(rows, shift, sample_weight, l2, tol):
        data, basis = change_basis(data, newton_columns, shift, l2)
        objective = Objective(data, y, sample_weight, l2, basis)
        if W is None:
            W = starting_weights(objective)
        else:
            W[basis.entries] = np.linalg.solve(basis.T, W[basis.entries])
        W, gap, stop = minimise(objective, W, tol, most_iterations, record)
        W = W.astype(float)
        W[basis.entries] = basis.T @ W[basis.entries]
        if stop is not Stop.STALLED:
            break
    W[0] -= shift @ W[1:]
    return W.T, gap, stop


def _methods(
    rows: Rows, shift: Floats, sample_weight: Floats, l2: float, tol: float
) -> Iterator[tuple[Rows, Integers, float]]:
    """Yield each method as its data, its Newton columns, and the iterations that it may take."""
    unknowns = rows.n_classes * (rows.d + 1)
    hessian_cost = (rows.n + unknowns) * unknowns**2  # to form it, and to factor it
    is_small = hessian_cost < _CHEAP_HESSIAN
    can_use_newton = hessian_cost < _DEAREST_HESSIAN and unknowns < _MOST_UNKNOWNS
    most_iterations = _LBFGS_ITERATIONS + unknowns / 4 if can_use_newton else inf

    is_in_range = min(l2, sample_weight.min()) > 1 / _FLOAT32_RANGE
    is_in_range &= max(l2, rows.stats.max_abs.max()) < _FLOAT32_RANGE
    if not is_small and is_in_range:
        single = rows.shifted(shift, np.float32)
        # Otherwise the allowance for rounding alone could use up the tolerance. With equal
        # weights, the residuals' squares add up to less than the loss over n.
        if norm(product_error(single)) ** 2 / rows.n < 2 * l2 * tol:
            yield single, np.arange(0), most_iterations
        del single

    double = rows.shifted(shift, np.float64)
    if not is_small:
        yield double, _dwarfing_columns(double, l2), most_iterations
    if can_use_newton:
        yield double, np.arange(rows.d), inf


def _dwarfing_columns(rows: Rows, l2: float) -> Integers:
    """Choose the few columns, such as timestamps or those with 9999999 for 'missing'."""
    mean_squares = rows.stats.sum_squares / rows.n
    largest = np.argsort(-mean_squares)[: _MOST_DWARFING_WEIGHTS // rows.n_classes + 1]
    return np.sort(largest[mean_squares[largest] > _DWARFS * (np.median(mean_squares) + l2)])
