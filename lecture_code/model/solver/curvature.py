"""Cheap stand-ins for the inverse Hessian, which leave out how the classes are coupled."""

import numpy as np

from ...inputs.arrays import Floats
from .gram import Solve, cholesky, sampled_gram
from .objective import Objective, Point
from .plans import Plan, largest
from .rows import Matrix, Rows, entrywise, times, weighted_sums

# An entry this many times its column's usual size is far out, and a step may overshoot on it.
_FAR = 6
# Damping keeps one weight's step from moving such a row's score by more than 1 / this.
_DAMPING = 0.2
# Past this many times, a few rows carry the column, and a plain sample would miss them.
_SPIKY = 20


def preconditioner(objective: Objective, point: Point, plan: Plan) -> Solve:
    """Build the stand-in that ``plan`` describes, at ``point``."""
    rows, K = objective.rows, objective.n_classes
    head = largest(rows.survey.squares, plan.width)
    entries = np.concatenate([[0], head + 1])
    spread = _spread(objective, point.P)
    totals = spread.sum(axis=1)
    usual = np.sqrt(rows.survey.squares / rows.n + objective.l2 / totals.mean())
    spiky = (rows.reach > _SPIKY * usual)[head if plan.width else slice(None)].any()
    # A block of one class misses how the others push back; twice the penalty did best.
    ridge = _damped(rows, point, usual, objective.l2 * (2 if plan.per_class else 1))
    means = np.zeros_like(point.W)
    if rows.is_sparse or not plan.per_class:
        means[1:] = rows.sum(lambda chunk, block: weighted_sums(block, spread[:, chunk])) / totals
    inverse = 1 / np.vstack([totals, _diagonal(rows, spread, means[1:], spiky) + ridge[1:]])
    # Blocks hold the means themselves, but a shared block holds only their average.
    means[entries] -= means[entries] if plan.per_class else means[entries].mean(1, keepdims=True)

    need = spread
    if spiky and 0 < plan.sample < rows.n:  # a row that alone holds a column up is vital
        scale = np.zeros_like(inverse[1:])
        scale[head] = inverse[head + 1] * totals
        leverage = np.hstack(rows.map(lambda _, block: times(entrywise(np.square, block), scale)))
        need = spread * (1 + leverage)

    def factor(group: slice) -> Solve:
        weights, needs = spread[group].mean(axis=0), need[group].mean(axis=0)
        block = sampled_gram(rows, head, weights, plan.sample, needs)
        block.flat[:: len(block) + 1] += ridge[entries, group].max(axis=1)
        return cholesky(block)[0]

    groups = [slice(k, k + 1) for k in range(K)] if plan.per_class else [slice(K)]
    blocks = list(zip(groups, rows.each(factor, groups), strict=True)) if plan.width else []
    # A rare class curves less than a shared block says, but its penalty does not: split it.
    boost = np.ones_like(totals) if plan.per_class else np.sqrt(totals.mean() / totals)
    average = np.full_like(totals, 1 / K)

    def solve(gradient: Floats) -> Floats:
        step = means * -gradient[0]  # into coordinates centred on each class's means
        step += gradient
        in_head = step[entries] * boost
        step *= inverse
        for group, solve_block in blocks:
            step[entries, group] = solve_block(in_head[:, group])
        step[0] -= np.einsum("jk,jk->k", means, step)
        step -= (step @ average)[:, None]
        return step

    return solve


def _spread(objective: Objective, P: Floats) -> Floats:
    """Return each row's weight in each class's curvature: its share times p (1 - p)."""
    spread, K = np.empty_like(P), len(P)

    def fill(chunk: slice, _: Matrix) -> None:
        p = P[:, chunk]
        # 1 - p rounds to 0 in a confident row; the sum of the small probabilities does not.
        small = p * (p < 0.5)
        others = np.maximum(1 - p, small.sum(axis=0) - small)
        # K / (K - 1) allows for the shift of all classes at once, which softmax ignores.
        np.multiply(others * p, objective.shares[chunk] * (K / (K - 1)), out=spread[:, chunk])

    objective.rows.map(fill)
    return spread


def _damped(rows: Rows, point: Point, usual: Floats, l2: float) -> Floats:
    """Return a ridge for each weight. It falls to the penalty as the gradient vanishes."""
    ridge = np.full_like(point.W, l2 + np.finfo(point.W.dtype).tiny ** 0.5)
    excess = rows.reach - _FAR * usual
    far, ridge[0] = np.flatnonzero(excess > 0), 0
    ridge[far + 1] += _DAMPING * excess[far, None] * np.abs(point.gradient[far + 1])
    return ridge


def _diagonal(rows: Rows, spread: Floats, means: Floats, spiky: bool) -> Floats:
    """Return the Hessian's diagonal for centred columns. Even ones look alike to all classes."""
    totals = spread.sum(axis=1)
    if spiky or rows.is_sparse:
        squares = rows.sum(
            lambda c, block: weighted_sums(entrywise(np.square, block), spread[:, c])
        )
    else:
        squares = np.outer((rows.survey.squares / rows.n).astype(totals.dtype), totals)
        means = means.mean(axis=1, keepdims=True)
    return np.maximum(squares - totals * means**2, 1e-4 * squares)  # the rest may be rounding
