import numpy as np
import pytest

from osmia.models import Cleaner, SignedLog, Standardiser
from osmia.models.compensation import AmbientCompensation


def test_gaps_get_the_training_median_and_dead_columns_go():
    nan = np.nan
    cleaner = Cleaner().fit(np.array([[1, 5, nan], [2, 5, nan], [9, 5, nan], [nan, 5, nan]]))
    assert cleaner.transform(np.array([[nan, 7, 1], [4, 5, nan]])).tolist() == [[2], [4]]


def test_one_extreme_row_does_not_flatten_the_others():
    X = np.random.default_rng(0).normal(size=(50, 1))
    X[0] = 1e9
    assert Standardiser(clip=4).fit_transform(X)[1:].std() > 0.7


def test_the_signed_logarithm_does_not_depend_on_the_unit():
    X = np.random.default_rng(0).normal(size=(50, 3))
    assert SignedLog().fit_transform(X * 1e-9) == pytest.approx(SignedLog().fit_transform(X))


def test_compensation_removes_humidity_but_not_a_class_that_came_with_it():
    random = np.random.default_rng(0)
    y = np.arange(400) % 2
    humidity = 40 + 10 * y + random.normal(0, 8, 400)
    X = np.column_stack([3 * y + 0.5 * humidity, humidity])
    corrected = AmbientCompensation(1).fit(X, y).transform(X).ravel()
    assert corrected[y == 1].mean() - corrected[y == 0].mean() == pytest.approx(3, abs=0.1)
    assert corrected[y == 0].std() < 0.1
