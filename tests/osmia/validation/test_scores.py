import numpy as np
import pytest
from sklearn import metrics

from osmia.validation.intervals import paired_p, share_interval
from osmia.validation.scores import HeldOut, score

ROWS, REPEATS = np.tile(np.arange(40), 3), np.repeat(np.arange(3), 40)


def by_repeat(metric, true, predicted):
    return np.mean([metric(true[r == REPEATS], predicted[r == REPEATS]) for r in range(3)])


def test_class_scores_pool_each_repeat_and_then_average():
    random = np.random.default_rng(0)
    true, chances = random.choice(3, 40, p=[0.6, 0.3, 0.1])[ROWS], random.random((120, 3))
    found = score(HeldOut(ROWS, REPEATS, ROWS % 5, true, chances, 0 * true), np.arange(40))
    predicted = chances.argmax(axis=1)
    assert found.value == pytest.approx(by_repeat(metrics.accuracy_score, true, predicted))
    assert found.fair == pytest.approx(by_repeat(metrics.balanced_accuracy_score, true, predicted))


def test_quantity_scores_pool_each_repeat_and_then_average():
    random = np.random.default_rng(0)
    true = random.normal(size=40)[ROWS]
    predicted = true + random.normal(size=120)
    found = score(HeldOut(ROWS, REPEATS, ROWS % 5, true, predicted, 0 * true), np.arange(40))
    assert found.value == pytest.approx(by_repeat(metrics.root_mean_squared_error, true, predicted))
    assert found.fair == pytest.approx(by_repeat(metrics.r2_score, true, predicted))
    assert found.low < found.value < found.high


@pytest.mark.parametrize("misses", [0, 4])
def test_replicates_that_agree_do_not_narrow_the_interval(misses):
    hits = (np.arange(20) >= misses).astype(float)
    alone = share_interval(hits, np.arange(20))
    assert share_interval(hits.repeat(10), np.arange(20).repeat(10)) == pytest.approx(alone)
    assert alone[0] < 0.85


def test_a_difference_on_one_specimen_is_not_made_clear_by_its_replicates():
    differences = (np.arange(200) < 20).astype(float)
    assert paired_p(differences, np.arange(200)) < 0.01
    assert paired_p(differences, np.arange(200) // 20) > 0.2


def test_one_tiny_missed_class_does_not_make_a_good_score_chance():
    true, zeros = np.repeat([0, 1, 2], [20, 20, 1]), np.zeros(41, dtype=int)
    held_out = HeldOut(np.arange(41), zeros, zeros, true, np.eye(3)[true % 2], zeros)
    assert score(held_out, np.arange(41)).skill_low > 0.5
