"""The smallest array that will do."""

import numpy as np

from osmia.validation.intervals import margin, standard_error


def smallest_sufficient(losses: np.ndarray, groups: np.ndarray, tolerance: float) -> int:
    """A position in `losses[size][sample]`, whose sizes rise to the whole array.

    Sensors are taken away until a size clearly falls short, so that a lucky score further down
    counts for nothing. Of the sizes above that one, it is the smallest within the `tolerance`.
    """
    tolerance += 1e-12
    enough = len(losses) - 1
    for size in range(len(losses) - 2, -1, -1):
        behind = losses[size] - losses[size + 1 :]
        lost, (error, _) = behind[-1].mean(), standard_error(behind[-1], groups)
        # Where poor sensors spoil the whole array, a smaller one sets the mark.
        outdone = any(own.mean() > max(tolerance, margin(own, groups)) for own in behind)
        if outdone or lost > max(tolerance, error):
            break
        if lost <= tolerance:
            enough = size
    return enough
