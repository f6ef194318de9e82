"""High-level fusion: one answer from each instrument's own."""

import numpy as np

from osmia.validation.judging import softmax

RULES = {
    "product": "product of probabilities",
    "mean": "mean of probabilities",
    "vote": "majority vote",
}
# No instrument is so sure that it may overrule all the others.
_LEAST_PROBABILITY = 1e-4


def combine_decisions(probabilities: np.ndarray, rule: str, priors: np.ndarray) -> np.ndarray:
    """From `[instrument][sample][class]` to `[sample][class]` (Kittler et al. 1998).

    The product treats the instruments as independent witnesses, so it counts the `priors` once.
    A tied vote goes to the greater mean probability.
    """
    count, mean = len(probabilities), probabilities.mean(axis=0)
    match rule:
        case "mean":
            return mean
        case "vote":
            votes = np.eye(mean.shape[1])[probabilities.argmax(axis=2)].sum(axis=0)
            return (votes + mean) / (count + 1)
        case "product":
            evidence = np.log(np.maximum(probabilities, _LEAST_PROBABILITY)).sum(axis=0)
            return softmax(evidence - (count - 1) * np.log(priors))
    raise ValueError(f"The rule must be one of {', '.join(RULES)}; got {rule}.")
