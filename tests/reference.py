"""An independent objective and optimum, and awkward problems to try them on."""

import numpy as np
from scipy.special import log_softmax

AWKWARD_COLUMNS = (
    "plain", "constant", "duplicated", "nearly_equal", "far_from_zero", "scales_apart",
    "sparse", "heavy_tails", "correlated", "one_outlier", "timestamps", "ids", "missing_codes",
    "rare_categories",
)  # fmt: skip


def objective(W, X, y, l2, weights=None):
    scores = X.astype(np.longdouble) @ W[:, 1:].T + W[:, 0]
    margins = scores - scores[np.arange(len(y)), y][:, None]
    losses = np.logaddexp.reduce(margins, axis=1)
    return float(np.average(losses, weights=weights) + l2 / 2 * np.sum(W[:, 1:] ** 2))


def optimum(X, y, l2, weights=None):
    """Plain Newton's method in float64, from zero, for as long as the loss falls.

    Each step is a least-squares solve with the Hessian's square root, which squares nothing.
    """
    X = X.astype(float)
    X = X - np.median(X, axis=0)
    n, K = len(X), y.max() + 1
    A = np.column_stack([np.ones(n), X[:, X.any(axis=0)]])
    shares = np.full(n, 1 / n) if weights is None else weights / weights.sum()
    contrasts = np.linalg.svd(np.ones((1, K)))[2][1:]  # orthonormal, and each sums to 0
    penalised = np.tile(np.arange(A.shape[1]) > 0, K - 1)

    def loss(V):
        return objective(contrasts.T @ V, A[:, 1:], y, l2, shares)

    V = np.zeros((K - 1, A.shape[1]))
    current = loss(V)
    for _ in range(300):
        P = np.exp(log_softmax(A @ V.T @ contrasts, axis=1))
        deviations = np.einsum("il,ckl->ikc", P, contrasts[:, :, None] - contrasts[:, None])
        gradient = -(shares * deviations[np.arange(n), y].T) @ A
        gradient = gradient.ravel() + l2 * penalised * V.ravel()
        root = np.sqrt(shares[:, None] * P)[:, :, None, None] * deviations[..., None]
        root = (root * A[:, None, None]).reshape(n * K, -1)
        root = np.vstack([root, np.diag(np.sqrt(l2) * penalised)])
        sizes = np.linalg.norm(root, axis=0) + 1e-150
        _, singular, axes = np.linalg.svd(np.linalg.qr(root / sizes, mode="r"))
        step = axes.T @ (axes @ (gradient / sizes) / (singular**2 + 1e-22)) / sizes
        for length in 0.5 ** np.arange(50):
            if (trial := loss(V - length * step.reshape(V.shape))) < current * (1 - 1e-15):
                V, current = V - length * step.reshape(V.shape), trial
                break
        else:
            break
    return current


def awkward_problem(seed, kind, n, d, K, *, signal=2.0, rare=False, dtype=np.float64):
    """Labels drawn from a softmax model; a large ``signal`` makes them separable."""
    rng = np.random.default_rng(seed)
    X, half = rng.standard_normal((n, d)), d // 2
    if kind == "sparse":
        X *= 100 * (rng.random((n, d)) < np.geomspace(1, 1 / n, d))
    if kind == "heavy_tails":
        X = np.exp(2 * X)
    if kind == "rare_categories":
        X[:, :half] = np.eye(half)[np.minimum(rng.zipf(2, n), half) - 1]
    scores = X @ rng.standard_normal((d, K))
    y = (signal * scores / scores.std() + rng.gumbel(size=(n, K))).argmax(axis=1)
    if rare:
        y[y == K - 1] = 0
    y[:K] = np.arange(K)
    if kind == "constant":
        X[:, :half] = rng.choice([0, 0.1, 1e6], half)
    if kind == "duplicated":
        X[:, :half] = X[:, half : 2 * half]
    if kind == "nearly_equal":
        spread = rng.choice([1e4, 1e6])
        X[:, :half] = spread * X[:, half : 2 * half] + X[:, :half]
        X[:, half:] *= spread
    if kind == "far_from_zero":
        X += 10.0 ** rng.integers(2, 7, d)
    if kind == "scales_apart":
        X *= 10.0 ** rng.choice([-3, 0, 3, 6], d)
    if kind == "correlated":
        X = (X * np.geomspace(100, 0.01, d)) @ np.linalg.qr(rng.standard_normal((d, d)))[0]
    if kind == "one_outlier":
        X[rng.integers(n), 0] = rng.choice([9999999, -9999999, 1e12])
    if kind == "timestamps":
        unit = rng.choice([1, 1e3, 1e9])
        X[:, -1] = (1.7e9 + rng.uniform(0, 3e7, n)) * unit
        X[:, -2] = X[:, -1] + rng.choice([0, 600, 1e6]) * unit * np.abs(X[:, -2])
    if kind == "ids":
        X[:, -2:] = np.column_stack([1e9 + np.arange(n), rng.integers(2**62, size=n)])
    if kind == "missing_codes":
        missing = rng.random((n, rng.choice([1, 3]))) < rng.choice([3 / n, 0.01, 0.2])
        X[:, :3] = np.where(missing, rng.choice([-999, 9999999, 1e9]), X[:, :3])
    return X.astype(dtype), y
