"""The principal axes of a matrix, by whichever of its two products is smaller."""

import numpy as np


def principal_axes(X: np.ndarray, smallest: float) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues of X'X / n above `smallest`, and their eigenvectors as columns."""
    wide = X.shape[1] > len(X)
    variances, vectors = np.linalg.eigh((X @ X.T if wide else X.T @ X) / len(X))
    kept = variances > max(smallest, 1e-13 * variances[-1])
    variances, vectors = variances[kept], vectors[:, kept]
    return variances, X.T @ vectors / np.sqrt(len(X) * variances) if wide else vectors
