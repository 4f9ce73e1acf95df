"""Random inputs for the exercises. They have few digits, so that a student can retype one."""

import numpy as np
from numpy.random import Generator

from ...inputs.arrays import Floats, Integers


def size(rng: Generator, least: int = 1) -> int:
    return int(rng.integers(least, least + 6))


def numbers(rng: Generator, *shape: int, largest: float = 3) -> Floats:
    """Unsorted numbers: mixed in sign, or all negative, or all positive, or with many ties."""
    values = rng.uniform(-largest, largest, shape)
    kinds = [values, values, -np.abs(values), np.abs(values), rng.choice(values.flat[:2], shape)]
    return np.round(kinds[rng.integers(len(kinds))], 1)


def scores(rng: Generator, *rows: int) -> Floats:
    """Scores whose exponentials neither overflow nor underflow."""
    return numbers(rng, *rows, size(rng, 2), largest=rng.choice([1, 5, 25]))


def mild_scores(rng: Generator, *rows: int) -> Floats:
    """Scores on which even a formula patched with a tiny number is right."""
    return numbers(rng, *rows, size(rng, 2))


def extreme_scores(rng: Generator, *rows: int) -> Floats:
    """Scores whose rows lie far from 0 and from each other. Some entries lie far apart too."""
    small = scores(rng, *rows)
    levels = np.array([-100_000, -2000, -800, -50, 0, 800, 2000, 100_000])
    apart = rng.choice(levels, small.shape) * (rng.random(small.shape) < 0.2)
    return np.round(small + apart + rng.choice(levels, (*rows, 1)), 1)


def weights_and_rows(rng: Generator) -> dict[str, Floats]:
    """No two classes tie: every intercept has its own second decimal place."""
    K, d = size(rng, 2), size(rng)
    W = numbers(rng, K, d + 1)
    W[:, 0] = np.round(W[:, 0] + rng.permutation(K) / 100, 2)
    return {"W": W, "X": numbers(rng, size(rng), d).round()}


def labelled(rng: Generator) -> dict[str, Floats | Integers]:
    data = weights_and_rows(rng)
    return data | {"y": rng.integers(len(data["W"]), size=len(data["X"]))}


def predictions(rng: Generator) -> tuple[Floats, Integers]:
    """Probabilities with one clear winner a row, and labels. At least one row is wrong."""
    n, K = 2 * size(rng) + int(rng.integers(2)), size(rng, 2)
    counts = rng.multinomial(98, rng.dirichlet(np.ones(K), n))
    winners = counts.argmax(axis=1)
    counts[np.arange(n), winners] += 2
    y = np.where(rng.random(n) < 0.6, winners, rng.integers(K, size=n))
    miss = rng.integers(n)
    y[miss] = (winners[miss] + 1) % K
    return counts / 100, y


def threshold(rng: Generator, P: Floats) -> float:
    """A threshold that some row reaches, and that none equals."""
    return round(float(rng.choice(P.max(axis=1))) - 0.005, 3)


def ink(rng: Generator) -> Floats:
    """A small image with ink in at least two rows."""
    height, width = size(rng, 2), size(rng, 2)
    image = rng.integers(1, 10, (height, width)) * (rng.random((height, width)) < 0.6)
    image[rng.permutation(height)[:2], rng.integers(width, size=2)] = rng.integers(1, 10, 2)
    return image / rng.choice([1, 10, 100])
