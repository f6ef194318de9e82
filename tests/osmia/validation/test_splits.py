import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from osmia.errors import InputError
from osmia.validation.fold import inner_splits
from osmia.validation.schemes import Validation
from osmia.validation.splits import make_splits


@st.composite
def studies(draw):
    """Classes of unequal size, of groups of unequal size."""
    counts = draw(st.lists(st.integers(2, 9), min_size=2, max_size=4))
    sizes = draw(st.lists(st.integers(1, 4), min_size=sum(counts), max_size=sum(counts)))
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return np.repeat(np.arange(len(counts)), counts)[groups], groups


@given(studies(), st.sampled_from(["kfold", "leave-one-out", "random-split"]), st.booleans())
def test_no_group_is_on_both_sides_of_any_split(study, scheme, quantity):
    y, groups = study
    y = y + 0.5 if quantity else y
    for split in make_splits(Validation(scheme=scheme, repeats=2), y, groups, [], seed=0):
        assert not set(groups[split.train]) & set(groups[split.test])
        assert sorted([*split.train, *split.test]) == list(range(len(y)))
        own = groups[split.train]
        for train, test in inner_splits(y[split.train], own, seed=0):
            assert not set(own[train]) & set(own[test])


@given(studies())
def test_each_repeat_of_kfold_tests_every_sample_once_and_spreads_each_class(study):
    y, groups = study
    splits = make_splits(Validation(folds=3, repeats=2), y, groups, [], seed=1)
    for repeat in (0, 1):
        tests = [split.test for split in splits if split.repeat == repeat]
        assert sorted(np.concatenate(tests)) == list(range(len(y)))
        for code in set(y):
            assert np.ptp([len(set(groups[test][y[test] == code])) for test in tests]) <= 1


PERIODS = ["b10", "b2", "b1", "b2", "b1", "b10"]


def sides(groups=range(6), **settings):
    splits = make_splits(
        Validation(by="batch", **settings), np.arange(6) % 2, np.array(groups), PERIODS, 0
    )
    return [(split.train.tolist(), split.test.tolist()) for split in splits]


@pytest.mark.parametrize(
    ("train", "last"), [("earlier", [1, 2, 3, 4]), ("previous", [1, 3]), ("first", [2, 4])]
)
def test_forward_tests_each_later_period_in_natural_order(train, last):
    assert sides(scheme="forward", train=train) == [([2, 4], [1, 3]), (last, [0, 5])]


def test_a_holdout_does_not_train_on_replicates_of_what_it_tests():
    assert sides([0, 0, 1, 2, 3, 4], scheme="holdout", test=["b10"]) == [([2, 3, 4], [0, 5])]


def test_a_holdout_of_an_unknown_value_lists_the_known_ones():
    with pytest.raises(InputError, match="b1, b2 and b10"):
        sides(scheme="holdout", test=["b3"])


def test_absurdly_many_splits_are_refused():
    rows = np.arange(50_000)
    with pytest.raises(InputError, match="limit"):
        make_splits(Validation(scheme="leave-one-out"), rows % 2, rows, [], 0)


def test_groups_that_hold_a_rare_class_go_to_different_folds():
    groups, y = np.arange(8).repeat(5), np.zeros(40, dtype=int)
    y[[3, 4, 8, 9]] = 1
    assert all(y[split.train].any() for split in make_splits(Validation(), y, groups, [], 0))


def test_a_held_out_number_matches_however_it_is_written():
    holdout, rows = Validation(scheme="holdout", by="ppm", test=[50]), np.arange(3)
    (split,) = make_splits(holdout, rows, rows, ["10.0", "50.0", "20.0"], 0)
    assert split.test.tolist() == [1]
