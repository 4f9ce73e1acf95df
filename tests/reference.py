"""An independent objective and optimum, and awkward problems to try them on."""

import numpy as np
from scipy.special import log_softmax

AWKWARD_COLUMNS = (
    "plain", "constant", "duplicated", "nearly_equal", "far_from_zero", "scales_apart",
    "sparse", "heavy_tails", "correlated",
)  # fmt: skip


def objective(W, X, y, l2):
    scores = X.astype(np.longdouble) @ W[:, 1:].T + W[:, 0]
    margins = scores - scores[np.arange(len(y)), y][:, None]
    return float(np.logaddexp.reduce(margins, axis=1).mean() + l2 / 2 * np.sum(W[:, 1:] ** 2))


def optimum(X, y, l2):
    """Plain Newton's method in float64, on whitened columns, from zero."""
    X = X.astype(float)
    X = X - X[0]
    X = X - X.mean(axis=0)
    n, K = len(X), y.max() + 1
    if l2 == 0:
        X = X / np.maximum(np.abs(X).max(axis=0), 1e-300)
    U, sizes, _ = np.linalg.svd(X, full_matrices=False)
    kept = sizes > 1e-13 * sizes[0]
    A = np.column_stack([np.ones(n), U[:, kept] * np.sqrt(n)])
    ridge = np.concatenate([[0], l2 * n / sizes[kept] ** 2])
    d, targets = A.shape[1], np.eye(K)[y]

    def loss(V):
        return objective(V, A[:, 1:], y, 0) + np.sum(ridge * V**2) / 2

    V = np.zeros((K, d))
    current = loss(V)
    for _ in range(300):
        P = np.exp(log_softmax(A @ V.T, axis=1))
        others = P @ (1 - np.eye(K))
        gradient = (np.where(targets == 1, -others, P).T @ A / n + ridge * V).ravel()
        stacked = (P[:, :, None] * A[:, None]).reshape(n, -1)
        H = -stacked.T @ stacked / n
        for k in range(K):
            own = slice(k * d, (k + 1) * d)
            H[own, own] = (A.T * (P[:, k] * others[:, k])) @ A / n + np.diag(ridge)
        step = np.linalg.solve(H + np.diag(1e-12 * H.diagonal() + 1e-200), gradient)
        if gradient @ step < 1e-9 * current or current < 1e-30:
            break
        step = step.reshape(K, d) - step.reshape(K, d).mean(axis=0)
        for length in 0.5 ** np.arange(60):
            if (trial := loss(V - length * step)) < current:
                V, current = V - length * step, trial
                break
        else:
            break
    return current


def awkward_problem(seed, kind, n, d, K, *, signal=2.0, rare=False, dtype=np.float64):
    """Labels drawn from a softmax model; a large ``signal`` makes them separable."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, d))
    if kind == "sparse":
        X *= 100 * (rng.random((n, d)) < np.geomspace(1, 1 / n, d))
    if kind == "heavy_tails":
        X = np.exp(2 * X)
    scores = X @ rng.standard_normal((d, K))
    y = (signal * scores / scores.std() + rng.gumbel(size=(n, K))).argmax(axis=1)
    if rare:
        y[y == K - 1] = 0
    y[:K] = np.arange(K)
    half = d // 2
    if kind == "constant":
        X[:, :half] = rng.choice([0, 0.1, 1e6], half)
    if kind == "duplicated":
        X[:, :half] = X[:, half : 2 * half]
    if kind == "nearly_equal":
        X[:, :half] = 1e4 * X[:, half : 2 * half] + X[:, :half]
        X[:, half:] *= 1e4
    if kind == "far_from_zero":
        X += 10.0 ** rng.integers(2, 7, d)
    if kind == "scales_apart":
        X *= 10.0 ** rng.choice([-3, 0, 3, 6], d)
    if kind == "correlated":
        X = (X * np.geomspace(100, 0.01, d)) @ np.linalg.qr(rng.standard_normal((d, d)))[0]
    return X.astype(dtype), y
