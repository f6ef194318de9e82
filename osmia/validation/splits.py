"""The outer splits of each scheme."""

from dataclasses import dataclass

import numpy as np

from osmia import limits
from osmia.data.attributes import as_text, infer_type, sorted_values
from osmia.errors import InputError
from osmia.findings import counted, name_some
from osmia.validation.folds import deal, draw
from osmia.validation.schemes import Validation


@dataclass(frozen=True)
class Split:
    repeat: int
    fold: int
    train: np.ndarray
    test: np.ndarray
    name: str = ""


def split_seed(seed: int, repeat: int, fold: int) -> int:
    """A seed of the split's own, so that neither threads nor other recipes change a result."""
    return int(np.random.SeedSequence([seed, repeat, fold]).generate_state(1)[0])


def default_repeats(sample_count: int) -> int:
    """Repeats steady the score of a small study; a large one is steady already."""
    return max(1, min(10, 2_000 // sample_count))


def make_splits(
    validation: Validation,
    y: np.ndarray,
    groups: np.ndarray,
    periods: list[str | None],
    seed: int,
) -> list[Split]:
    """`periods` are the values of `validation.by`. No group is ever on both sides of a split."""
    random = np.random.default_rng(seed)
    repeats = range(validation.repeats or default_repeats(len(y)))
    match validation.scheme:
        case "kfold":
            _check_count(len(repeats) * validation.folds)
            dealt = [deal(y, groups, validation.folds, random) for _ in repeats]
            tests = [[folds == fold for fold in np.unique(folds)] for folds in dealt]
        case "random-split":
            tests = [[draw(y, groups, validation.test_share, random)] for _ in repeats]
        case "leave-one-out" | "leave-one-level-out":
            _check_count(groups.max() + 1)
            tests = [[groups == group for group in np.unique(groups)]]
        case _:
            return _by_period(validation, groups, periods)
    return [
        Split(repeat, fold, np.flatnonzero(~test), np.flatnonzero(test))
        for repeat, masks in enumerate(tests)
        for fold, test in enumerate(masks)
    ]


def _by_period(
    validation: Validation, groups: np.ndarray, periods: list[str | None]
) -> list[Split]:
    values = sorted_values(periods)
    position = {value: i for i, value in enumerate(values)}
    period = np.array([-1 if value is None else position[value] for value in periods])
    if validation.scheme == "holdout":
        if infer_type(values) == "number":  # JSON's 50 is a file's 50.0.
            position = {as_text(float(value)): i for value, i in position.items()} | position
        if unknown := [value for value in validation.test if value not in position]:
            raise InputError(
                f"No sample has {validation.by} = {name_some(unknown)}. "
                f"Its values are {name_some(values, 12)}.",
                field="validation.test",
            )
        test = np.isin(period, [position[value] for value in validation.test])
        sides = [(name_some(validation.test), ~test, test)]
    else:
        _check_count(len(values))
        sides = []
        for now, value in enumerate(values[1:], start=1):
            start = now - 1 if validation.train == "previous" else 0
            end = 1 if validation.train == "first" else now
            sides.append((value, (start <= period) & (period < end), period == now))
    splits = [
        Split(0, fold, np.flatnonzero(train & ~np.isin(groups, groups[test])), test.nonzero()[0], n)
        for fold, (n, train, test) in enumerate(sides)
    ]
    if not splits or not all(len(split.train) for split in splits):
        raise InputError(
            f"Splitting by {validation.by} leaves nothing to train on, once replicates of the "
            "tested samples are set aside. Choose another attribute or scheme.",
            field="validation.by",
        )
    return splits


def _check_count(count: int) -> None:
    if count > limits.SPLITS:
        raise InputError(
            f"This validation needs {counted(count, 'split')}; the limit is {limits.SPLITS:,}. "
            "Use k-fold with fewer folds or repeats.",
            field="validation",
        )
