import numpy as np
import pytest

from osmia.fusion import balancing_weights, combine_decisions

EVEN = np.full(2, 0.5)


def test_balanced_tables_have_equal_total_variance():
    rng = np.random.default_rng(0)
    tables = [rng.normal(0, 100, (50, 200)), rng.normal(0, 0.1, (50, 2)), np.ones((50, 1))]
    wide, narrow, constant = (t * w for t, w in zip(tables, balancing_weights(tables), strict=True))
    assert wide.var(axis=0).sum() == pytest.approx(narrow.var(axis=0).sum())
    assert np.isfinite(constant).all()


def test_a_vote_counts_heads_and_the_mean_counts_confidence():
    answers = np.array([[[0.55, 0.45]], [[0.55, 0.45]], [[0.05, 0.95]]])
    assert combine_decisions(answers, "vote", EVEN).argmax() == 0
    assert combine_decisions(answers, "mean", EVEN).argmax() == 1
    assert combine_decisions(answers[1:], "vote", EVEN).argmax() == 1


def test_in_a_product_an_instrument_that_knows_only_the_priors_changes_nothing():
    priors = np.array([0.8, 0.2])
    answers = np.array([[[0.3, 0.7]], [priors]])
    assert combine_decisions(answers, "product", priors)[0] == pytest.approx([0.3, 0.7])


@pytest.mark.parametrize("rule", ["product", "mean", "vote"])
def test_instruments_that_contradict_each_other_still_give_probabilities(rule):
    assert combine_decisions(np.eye(2)[:, None], rule, EVEN)[0] == pytest.approx(EVEN)
