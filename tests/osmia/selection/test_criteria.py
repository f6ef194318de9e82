from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from osmia.selection import criterion, pair_distances, univariate_criterion
from osmia.selection.criteria import CRITERIA, Separation
from osmia.selection.labelled import Labelled
from osmia.selection.whitening import Subsets

SIZES = st.lists(st.integers(5, 20), min_size=2, max_size=5)
SEEDS = st.integers(0, 10_000)


def by_formula(X, y, name):
    classes = [X[y == label] for label in np.unique(y)]
    within = sum((own - own.mean(0)).T @ (own - own.mean(0)) for own in classes)
    if name == "wilks":
        total = (X - X.mean(0)).T @ (X - X.mean(0))
        return -np.log(np.linalg.det(within) / np.linalg.det(total))
    values = []
    for a, b in combinations(classes, 2):
        gap = a.mean(0) - b.mean(0)
        distance = gap @ np.linalg.solve(within / len(X), gap)
        priors = len(a) * len(b) / (len(a) + len(b)) ** 2
        values.append(
            priors * distance / (1 + priors * distance) if name == "bounded" else distance
        )
    return np.mean(values)


@given(SIZES, st.integers(1, 5), SEEDS, st.sampled_from(CRITERIA))
def test_criteria_match_their_formulas(correlated, sizes, features, seed, name):
    X, y = correlated(sizes, features, seed)
    assert criterion(X, y, name) == pytest.approx(by_formula(X, y, name), rel=1e-6)
    alone = [by_formula(X[:, [i]], y, name) for i in range(features)]
    assert univariate_criterion(X, y, name) == pytest.approx(alone, rel=1e-6, abs=1e-9)


@given(st.integers(5, 30), st.integers(5, 30), SEEDS)
def test_for_two_classes_the_bounded_criterion_is_one_less_wilks_lambda(correlated, a, b, seed):
    X, y = correlated([a, b], 3, seed)
    assert criterion(X, y, "bounded") == pytest.approx(1 - np.exp(-by_formula(X, y, "wilks")))


def test_equal_classes_are_bounded_by_four(correlated):
    X, y = correlated([12, 12, 12], 4)
    distances = pair_distances(X, y)
    assert pair_distances(X, y, bounded=True) == pytest.approx(distances / (4 + distances))


@pytest.mark.parametrize("name", CRITERIA)
@pytest.mark.parametrize(
    ("base", "change"), [([0, 1], "add"), ([0, 1], "extend"), (range(8), "remove")]
)
def test_neighbouring_subsets_score_as_they_do_alone(correlated, name, base, change):
    X, y = correlated([9, 14, 20], 8)
    subsets = Subsets(np.array(base), [np.array(p) for p in ([2], [5, 3, 4], [7, 6])], change)
    expected = [by_formula(X[:, columns], y, name) for columns in subsets.spelled_out()]
    judge = Separation(Labelled(X, y), name)
    assert judge(subsets) == pytest.approx(expected, rel=1e-6)
    assert np.concatenate([*map(judge, subsets.in_batches(1))]) == pytest.approx(expected, rel=1e-6)


def test_constant_and_repeated_features_change_nothing(correlated):
    X, y = correlated([10, 15], 3)
    padded = np.column_stack([X, np.full(25, 0.1), X[:, 0], X[:, 1] - 2 * X[:, 2]])
    assert criterion(padded, y, "unbounded") == pytest.approx(criterion(X, y, "unbounded"), 1e-5)


def test_a_feature_with_no_spread_within_classes_ranks_first(correlated):
    X, y = correlated([10, 15], 3, apart=5)
    for name in CRITERIA:
        scores = univariate_criterion(np.column_stack([X, y]), y, name)
        assert scores.argmax() == 3
        assert np.isfinite(scores).all()


def test_gaps_and_unknown_names_are_refused():
    with pytest.raises(ValueError, match="missing"):
        criterion([[0], [np.nan], [1]], [0, 1, 1])
    with pytest.raises(ValueError, match="bounded, unbounded, wilks"):
        criterion([[0], [1], [1]], [0, 1, 1], "fisher")
