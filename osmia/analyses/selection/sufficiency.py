"""The smallest array that will do."""

import numpy as np

from osmia.validation.intervals import margin, standard_error


def smallest_sufficient(losses: np.ndarray, groups: np.ndarray, tolerance: float) -> int:
    """A position in `losses[size][sample]`, whose sizes rise to the whole array.

    Sensors are taken away until the first size that falls short, so that a lucky score further
    down counts for nothing. A size falls short if it loses more than the `tolerance`, and more
    than a standard error, to the whole array; or if some larger size is clearly that much better.
    """
    for size in range(len(losses) - 2, -1, -1):
        behind = losses[size] - losses[size + 1 :]
        if behind[-1].mean() > max(tolerance, standard_error(behind[-1], groups)[0]) + 1e-12:
            return size + 1
        if any(own.mean() > max(tolerance, margin(own, groups)) + 1e-12 for own in behind):
            return size + 1
    return 0
