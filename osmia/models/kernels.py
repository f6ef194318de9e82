"""The RBF kernel.

Estimators take `gamma` relative to the data: the kernel is exp(-gamma d² / total variance). So 1
is scikit-learn's "scale" on centred features, and one grid suits any number of them.
"""

from collections.abc import Iterator, Sequence

import numpy as np

_VALUES_AT_ONCE = 2**17


def total_variance(X: np.ndarray) -> float:
    return float(X.var(axis=0).sum()) or 1.0


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    distances = (-2 * A) @ B.T
    distances += np.einsum("ij,ij->i", A, A)[:, None]
    distances += np.einsum("ij,ij->i", B, B)
    return np.maximum(distances, 0, out=distances)


def rbf(A: np.ndarray, B: np.ndarray, absolute_gamma: float) -> np.ndarray:
    kernel = squared_distances(A, B)
    kernel *= -absolute_gamma
    return np.exp(kernel, out=kernel)


def rbf_by_rows(A: np.ndarray, B: np.ndarray, absolute_gamma: float) -> Iterator[np.ndarray]:
    """The kernel a few rows at a time, so that memory does not grow with `A`."""
    step = max(_VALUES_AT_ONCE // max(len(B), 1), 256)
    return (rbf(A[start : start + step], B, absolute_gamma) for start in range(0, len(A), step))


def rbf_grid(
    X: np.ndarray, new: np.ndarray, gammas: Sequence[float]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each gamma, from one matrix of distances, the kernel of X with itself and with `new`."""
    own, across, unit = squared_distances(X, X), squared_distances(X, new), total_variance(X)
    kernels = np.empty_like(own), np.empty_like(across)
    for gamma in gammas:
        for distances, kernel in zip((own, across), kernels, strict=True):
            np.exp(np.multiply(distances, -gamma / unit, out=kernel), out=kernel)
        yield kernels
