"""Stand-ins for the inverse Hessian, from crude and cheap to exact and dear."""

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property

import numpy as np
from scipy.linalg import get_blas_funcs, get_lapack_funcs, lapack

from .._arrays import Floats
from .._threads import Mapper, row_chunks
from .objective import Objective, Point

Solve = Callable[[Floats], Floats]

_ROWS_PER_COLUMN = 4
_FEWEST_ROWS = 1000
# A preconditioner may hold this many numbers, or half as many as the data if that is more.
_MEMORY_FLOOR = 16_000_000
_VALUES_PER_GATHER = 1 << 20
_USUAL_REACH = 6  # standard deviations


class Detail(IntEnum):
    DIAGONAL = 0
    SHARED = 1  # one (d, d) block for all classes
    PER_CLASS = 2
    EXACT = 3


class Curvature:
    """Builds preconditioners for one objective, and says what each costs."""

    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        n, columns = objective.rows.shape
        # Tall data can afford more rows: this many cost about one pass for all the blocks.
        affordable = min(2 * _ROWS_PER_COLUMN * n // columns, 100 * columns)
        self._sample_size = min(n, max(_FEWEST_ROWS, _ROWS_PER_COLUMN * columns, affordable))
        #: The time to build each preconditioner, counted in passes over the data.
        self.costs = self._estimate_costs()
        #: Whether the last factorisation met a direction too flat for the precision.
        self.lost_in_rounding = False

    @cached_property
    def _lottery(self) -> Floats:
        return np.random.default_rng(0).random(len(self._objective.rows), dtype=np.float32)

    def _estimate_costs(self) -> dict[Detail, float]:
        """Count arithmetic rather than seconds, so that a fit repeats exactly."""
        (n, d), K = self._objective.rows.shape, self._objective.n_classes
        overhead = 3e6
        one_pass = n * (d * (24 + 1.6 * K) + 200 * K) + 2 * overhead
        block = 0.4 * (self._sample_size * d * (d + 500) + d**3) + 300 * n + overhead
        size = (K - 1) * d
        exact = 2 * n * size * (size + 100) + size**3 + overhead
        memory = max(_MEMORY_FLOOR, n * d / 2)
        return {
            Detail.DIAGONAL: 0,
            Detail.SHARED: 1.5 * block / one_pass,
            Detail.PER_CLASS: K * block / one_pass if K > 2 and K * d * d <= memory else np.inf,
            Detail.EXACT: exact / one_pass if 4 * size**2 <= memory else np.inf,
        }

    def build(self, detail: Detail, point: Point, damping: float) -> Solve:
        """Return a function that multiplies a gradient by the approximate inverse."""
        objective = self._objective
        self.lost_in_rounding = False
        if detail == Detail.EXACT:
            return self._exact(point.probabilities.astype(np.float64, copy=False))
        spread = self._spread(point.probabilities)
        totals = spread.sum(axis=1, keepdims=True).astype(np.float64) + 1e-300
        # A column with a few huge entries looks flat until a step overshoots on them.
        steepness = np.abs(point.gradient).max(axis=0) * np.maximum(
            objective.reach - _USUAL_REACH, 0
        )
        # Blocks miss how classes push against each other; twice the ridge did best in trials.
        ridge = objective.ridge * (2 if detail == Detail.PER_CLASS else 1)
        ridges = ridge + damping * steepness * totals / totals.max()
        if detail == Detail.DIAGONAL:
            return lambda gradient: gradient / (totals + ridges)
        if detail == Detail.SHARED:
            return self._shared(spread, ridges, totals.ravel())
        return self._per_class(spread, ridges)

    def _per_class(self, spread: Floats, ridges: Floats) -> Solve:
        blocks = zip(spread, self._importance(spread, ridges), ridges, strict=True)
        factors = list(self._objective.each(lambda parts: self._block(map, *parts), blocks))
        (trsv,) = get_blas_funcs(["trsv"], factors[:1])

        def solve(gradient: Floats) -> Floats:
            step = np.empty_like(gradient)
            for k, L in enumerate(factors):
                step[k] = trsv(L, trsv(L, gradient[k], lower=True), lower=True, trans=1)
            return step

        return solve

    def _importance(self, spread: Floats, ridges: Floats) -> Floats:
        """Say how much each block needs each row. One that alone supports a column is vital."""
        objective = self._objective
        rows, each, chunks = objective.rows, objective.each, objective.chunks
        if self._sample_size == len(rows) or not len(objective.rare_columns):
            return spread
        diagonals = ridges + sum(each(lambda c: spread[:, c] @ np.square(rows[c]), chunks))
        diagonals = np.maximum(diagonals, 1e-12 * diagonals.max(axis=1, keepdims=True) + 1e-300)
        inverse = (diagonals.min(axis=1, keepdims=True) / diagonals).astype(rows.dtype)
        leverage = np.hstack(list(each(lambda c: inverse @ np.square(rows[c]).T, chunks)))
        return np.multiply(spread, leverage, dtype=np.float64)

    def _spread(self, p: Floats) -> Floats:
        """Return each row's weight in each class's block: p (1 - p)."""
        objective, K = self._objective, len(p)
        spread = np.empty_like(p)

        def fill(chunk: slice) -> None:
            part = p[:, chunk]
            # 1 - p rounds to 0 in a confident row; the other probabilities do not.
            floor = np.minimum((part * (part < 0.5)).sum(axis=0), objective.rounding)
            # K / (K - 1) allows for the shift of all classes at once, which softmax ignores.
            weights = (objective.weights[chunk] * (K / (K - 1))).astype(p.dtype)
            spread[:, chunk] = np.maximum(1 - part, floor) * part * weights

        list(objective.each(fill, objective.chunks))
        return spread

    def _shared(self, spread: Floats, ridges: Floats, totals: Floats) -> Solve:
        """One block for all classes of like curvature: only rare classes need another."""
        band = np.minimum(np.log10(totals.max() / totals).astype(int), 3)
        groups = [band == value for value in np.unique(band)]
        spread = np.array([spread[group].mean(axis=0) for group in groups])
        ridges = np.array([ridges[group].mean(axis=0) for group in groups])
        blocks = zip(spread, self._importance(spread, ridges), ridges, strict=True)
        factors = [self._block(self._objective.each, *parts) for parts in blocks]
        (potrs,) = get_lapack_funcs(["potrs"], factors[:1])

        def solve(gradient: Floats) -> Floats:
            step = np.empty_like(gradient)
            for group, factor in zip(groups, factors, strict=True):
                step[group] = potrs(factor, gradient[group].T, lower=True)[0].T
            return step

        return solve

    def _block(self, each: Mapper, spread: Floats, importance: Floats, ridge: Floats) -> Floats:
        """Factor the sum of spread[i] x_i x_i^T, from a sample of the important rows."""
        rows = self._objective.rows
        chance = np.ones(len(rows))
        if self._sample_size < len(rows):
            chance = np.add(importance, 1e-200, dtype=np.float64)
            for _ in range(4):
                chance = np.minimum(chance * (self._sample_size / chance.sum()), 1)
        chosen = np.flatnonzero(self._lottery < chance)
        root = np.sqrt(spread[chosen] / chance[chosen])[:, None].astype(rows.dtype)

        def gram(part: slice) -> Floats:
            sample = rows[chosen[part]]
            sample *= root[part]
            return sample.T @ sample

        size = max(_VALUES_PER_GATHER // rows.shape[1], rows.shape[1])
        parts = each(gram, row_chunks(max(1, len(chosen)), size))
        hessian = next(parts)
        for part in parts:
            hessian += part
        return self._factor(hessian, ridge)

    def _exact(self, probabilities: Floats) -> Solve:
        """Newton's method, with the last class's row of weights held still."""
        objective, K = self._objective, self._objective.n_classes
        (n, d), free = objective.rows.shape, K - 1
        others = (1 - np.eye(free, K)) @ probabilities  # 1 - p, without cancellation
        classes, columns = np.arange(free), np.arange(d)
        hessian = np.zeros((free * d, free * d))
        blocks, own = hessian.reshape(free, d, free, d), np.zeros((free, d, d))
        for chunk in row_chunks(n, max(1, _VALUES_PER_GATHER // (free * d))):
            rows, p = objective.rows[chunk], probabilities[:free, chunk]
            weights = objective.weights[chunk]
            scaled = np.sqrt(weights * p * others[:, chunk])[:, :, None] * rows
            own += scaled.transpose(0, 2, 1) @ scaled
            if free > 1:
                stacked = ((np.sqrt(weights) * p)[:, None] * rows.T).reshape(free * d, -1)
                hessian -= stacked @ stacked.T
        blocks[classes, :, classes] = own
        # Steps are centred over the classes, which spreads the penalty between them.
        blocks[:, columns, :, columns] -= objective.ridge[:, None, None] / K
        factor = self._factor(hessian, np.tile(objective.ridge, free))

        def solve(gradient: Floats) -> Floats:
            step = np.zeros_like(gradient)
            step.flat[: free * d] = lapack.dpotrs(factor, gradient[:free].ravel(), lower=True)[0]
            return step

        return solve

    def _factor(self, hessian: Floats, ridge: Floats) -> Floats:
        """Return the Cholesky factor of hessian + ridge, nudged past rounding errors."""
        (potrf,) = get_lapack_funcs(["potrf"], [hessian])
        rounding = self._objective.rounding
        diagonal = hessian.diagonal() + ridge
        diagonal = np.maximum(diagonal, rounding**2 * diagonal.max() + np.finfo(hessian.dtype).tiny)
        for jitter in (16 * rounding * 100**attempt for attempt in range(10)):
            np.fill_diagonal(hessian, diagonal * (1 + jitter))
            factor, failed = potrf(hessian.T, lower=True, clean=False)
            if not failed:
                break
        # A flat direction spread over m columns leaves a pivot of about m times the jitter.
        if np.min(factor.diagonal() ** 2 / diagonal) < 20 * jitter:
            self.lost_in_rounding = True
        return factor
