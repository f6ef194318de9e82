"""Scores of held-out predictions. Each repeat is pooled, and the repeats are averaged."""

from dataclasses import dataclass

import numpy as np

from osmia.validation import intervals


@dataclass(frozen=True)
class HeldOut:
    """One entry a prediction. `predicted` is a quantity, or a probability for each class.

    `guessed` is the commonest class, or the mean, of the samples that were trained on.
    """

    rows: np.ndarray
    repeats: np.ndarray
    folds: np.ndarray
    true: np.ndarray
    predicted: np.ndarray
    guessed: np.ndarray

    @property
    def losses(self) -> np.ndarray:
        """1 for a wrong class, or the squared error."""
        if self.predicted.ndim == 2:
            return (self.predicted.argmax(axis=1) != self.true).astype(float)
        return (self.predicted - self.true) ** 2

    def by_repeat(self, values: np.ndarray) -> np.ndarray:
        return _means(self.repeats, values)

    def by_sample(self, values: np.ndarray) -> np.ndarray:
        """In the order of `np.unique(rows)`."""
        return _means(self.rows, values)


@dataclass(frozen=True)
class Score:
    """`value` is accuracy or RMSE, with its 95 % interval and its deviation over repeats.

    `fair` is balanced accuracy or R². `skill` runs from 0 for guessing to 1 for perfect,
    and `skill_low` is the low end of its interval.
    """

    value: float
    low: float
    high: float
    deviation: float | None
    fair: float
    skill: float
    skill_low: float


def score(held_out: HeldOut, groups: np.ndarray) -> Score:
    groups = groups[np.unique(held_out.rows)]
    return (_of_classes if held_out.predicted.ndim == 2 else _of_quantity)(held_out, groups)


def _of_classes(held_out: HeldOut, groups: np.ndarray) -> Score:
    hits = 1 - held_out.losses
    accuracies = held_out.by_repeat(hits)
    repeats = [held_out.repeats == repeat for repeat in np.unique(held_out.repeats)]
    balanced = float(np.mean([_means(held_out.true[r], hits[r]).mean() for r in repeats]))
    sample_hits = held_out.by_sample(hits)
    _, classes, sizes = np.unique(
        held_out.by_sample(held_out.true), return_inverse=True, return_counts=True
    )
    balanced_low, _ = intervals.share_interval(sample_hits, groups, 1 / sizes[classes])
    # A test of one class only is still a choice among all that the model knows.
    chance = 1 / (len(sizes) if len(sizes) > 1 else held_out.predicted.shape[1])
    low, high = intervals.share_interval(sample_hits, groups)
    skill_low = (balanced_low - chance) / (1 - chance)
    # One tiny class can blur balanced accuracy, while the rest clearly beat the commonest class.
    if low > (majority := sizes.max() / sizes.sum()):
        skill_low = max(skill_low, (low - majority) / (1 - majority))
    return Score(
        float(accuracies.mean()),
        low,
        high,
        deviation(accuracies),
        balanced,
        (balanced - chance) / (1 - chance),
        skill_low,
    )


def _of_quantity(held_out: HeldOut, groups: np.ndarray) -> Score:
    squares = held_out.by_repeat(held_out.losses)
    centred = held_out.true - held_out.by_repeat(held_out.true)[held_out.repeats]
    variances = held_out.by_repeat(centred**2)
    defined = variances.min() > 1e-24 * np.mean(held_out.true**2)
    r2 = float(np.mean(1 - squares / variances)) if defined else np.nan
    rmse = float(np.sqrt(squares).mean())
    losses = held_out.by_sample(held_out.losses)
    guesses = held_out.by_sample((held_out.guessed - held_out.true) ** 2)
    # Errors are skewed, so the interval is symmetric in their logarithm.
    stretch = np.exp(min(intervals.margin(losses, groups) / (2 * losses.mean() or 1.0), 3))
    skill = 1 - losses.mean() / guesses.mean() if guesses.any() else 0.0
    doubt = intervals.margin(losses - (1 - skill) * guesses, groups) / (guesses.mean() or 1.0)
    spread = deviation(np.sqrt(squares))
    return Score(rmse, rmse / stretch, rmse * stretch, spread, r2, skill, max(skill - doubt, -1))


def deviation(values: np.ndarray) -> float | None:
    return float(values.std(ddof=1)) if len(values) > 1 else None


def _means(labels: np.ndarray, values: np.ndarray) -> np.ndarray:
    positions = np.unique(labels, return_inverse=True)[1]
    return np.bincount(positions, values) / np.bincount(positions)
