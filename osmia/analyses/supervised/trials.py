"""A trial scores contenders on a list of splits. One split of one trial is one part of a run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from osmia.recipes.recipe import Contender
from osmia.signals.tables import Tables
from osmia.validation.fold import Fit, Fold
from osmia.validation.member import blended
from osmia.validation.scores import HeldOut
from osmia.validation.splits import Split, split_seed

COVERAGE = 0.95
_MOST_TRAINING_ROWS_SCORED = 500


@dataclass(frozen=True)
class Trial:
    """`role` says what it is for; `target` is a column of the study's `y`."""

    role: str
    contenders: Sequence[Contender]
    y: np.ndarray
    splits: Sequence[Split]
    target: int = 0


@dataclass(frozen=True)
class Outcome:
    """One contender on one split. `reach` is half the width of a quantity's interval."""

    predicted: np.ndarray
    training_score: float
    reach: float


def run_split(
    trial: Trial, split: Split, tables: Tables, groups: np.ndarray, seed: int
) -> list[Outcome]:
    own_seed = split_seed(seed, split.repeat, split.fold)
    fold = Fold(tables, trial.y, groups, split.train, split.test, own_seed)
    seen = split.train[:: len(split.train) // _MOST_TRAINING_ROWS_SCORED + 1]
    outcomes = []
    for contender in trial.contenders:
        fit = fold.fit(contender)
        predicted, training_score = fold.predict(fit), np.nan
        if fold.classes is not None:
            known, predicted = predicted, np.zeros((len(split.test), trial.y.max() + 1))
            predicted[:, fold.classes] = known
        if trial.role == "main":
            recalled = blended(fit.members, tables, seen)
            if fold.classes is None:
                training_score = np.sqrt(np.mean((recalled - trial.y[seen]) ** 2))
            else:
                training_score = np.mean(fold.classes[recalled.argmax(axis=1)] == trial.y[seen])
        outcomes.append(Outcome(predicted, float(training_score), reach(fit)))
    return outcomes


def reach(fit: Fit) -> float:
    """The conformal quantile of the inner folds' errors; their largest, if they are too few."""
    if fit.errors is None:
        return np.nan
    sizes = np.sort(np.abs(fit.errors))
    return float(sizes[min(int(np.ceil(COVERAGE * (len(sizes) + 1))), len(sizes)) - 1])


def gather(trial: Trial, outcomes: Sequence[Outcome]) -> HeldOut:
    """One contender's outcomes, one a split, as one list of predictions."""
    rows = np.concatenate([split.test for split in trial.splits])
    sizes = [len(split.test) for split in trial.splits]
    # In cross-validation, what a fold leaves to train on leans away from its test on purpose.
    crossed = np.isin(rows, np.concatenate([split.train for split in trial.splits[:2]])).all()
    known = [rows] * len(sizes) if crossed else [split.train for split in trial.splits]
    guesses = [_guess(trial.y[own]) for own in known]
    return HeldOut(
        rows,
        np.repeat([split.repeat for split in trial.splits], sizes),
        np.repeat([split.fold for split in trial.splits], sizes),
        trial.y[rows],
        np.concatenate([outcome.predicted for outcome in outcomes]),
        np.repeat(guesses, sizes),
    )


def _guess(y: np.ndarray) -> float:
    return float(np.bincount(y).argmax() if y.dtype.kind == "i" else y.mean())


def by_trial(
    trials: Sequence[Trial], outputs: Sequence[list[Outcome]]
) -> list[list[list[Outcome]]]:
    """From one output a part, in the order of trials and splits, to `[trial][contender][split]`."""
    remaining = iter(outputs)
    return [
        [list(own) for own in zip(*(next(remaining) for _ in trial.splits), strict=True)]
        for trial in trials
    ]
