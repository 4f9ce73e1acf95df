"""The objective and its optimum in mpmath, for small problems that float64 cannot judge."""

import mpmath
import numpy as np

mp = mpmath.mp.clone()
mp.dps = 130
exact = np.vectorize(lambda value: mp.mpf(float(value)), otypes=[object])


def _evaluate(W, A, y, l2):
    scores = A @ W.T
    scores -= scores.max(axis=1, keepdims=True)
    E = np.vectorize(lambda score: mp.exp(max(score, -1000)), otypes=[object])(scores)
    losses = [mp.log(row.sum()) - scores[i, y[i]] for i, row in enumerate(E)]
    return sum(losses) / len(y) + np.sum(W[:, 1:] ** 2) * l2 / 2, E / E.sum(axis=1, keepdims=True)


def _aug(X):
    return exact(np.column_stack([np.ones(len(X)), X]))


def exact_objective(W, X, y, l2):
    return _evaluate(exact(W), _aug(X), y, l2)[0]


def exact_optimum(X, y, l2):
    """Newton's method from 0, with each step halved or doubled for as long as that helps."""
    A, K = _aug(X), y.max() + 1
    (n, m), C = A.shape, np.vstack([np.eye(K - 1, dtype=int), np.full(K - 1, -1)])  # W = C V
    penalised = np.diag(np.arange(m) > 0) * l2
    W = exact(np.zeros((K, m)))
    loss, P = _evaluate(W, A, y, l2)
    for _ in range(200):
        gradient = C.T @ ((P - np.eye(K, dtype=int)[y]).T @ A / n + W @ penalised)
        H = np.kron(C.T @ C, penalised)
        for a, p in zip(A, P, strict=True):
            H = H + np.kron(C.T @ (np.diag(p) - np.outer(p, p)) @ C, np.outer(a, a)) / n
        step = mp.lu_solve(mp.matrix(H.tolist()), mp.matrix(gradient.ravel().tolist()))
        step = -C @ np.array(step.tolist()).reshape(K - 1, m)
        trial = _evaluate(W + step, A, y, l2)
        for factor in (mp.mpf(2), mp.mpf(0.5)):
            while (other := _evaluate(W + factor * step, A, y, l2))[0] < trial[0]:
                step, trial = factor * step, other
        if not trial[0] < loss * (1 - mp.mpf(10) ** -60):
            break
        W, (loss, P) = W + step, trial
    return loss


def huge_value_problem(seed):
    """A few rows hold huge values in several columns: one code, two codes, or any values."""
    rng = np.random.default_rng(seed)
    n, d, K = 40, rng.integers(2, 4), rng.choice([2, 2, 3])
    X = rng.normal(size=(n, d))
    y = (X @ rng.normal(size=(d, K)) * 2 + rng.gumbel(size=(n, K))).argmax(axis=1)
    y[-K:] = np.arange(K)
    rows, columns = rng.integers(1, 7), rng.integers(2, d + 1)
    code = rng.choice([1e7, 1e10, 1e13, 1e16, 1e20, 9.96921e36, -3.4028235e38])
    patterns = [1, 1, rng.choice([1, -1, 3], columns), rng.normal(size=(rows, 1))]
    patterns.append(rng.normal(size=(rows, columns)))
    X[:rows, :columns] = code * patterns[rng.integers(len(patterns))]
    return X, y
