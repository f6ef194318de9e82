import numpy as np
import pytest
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import RFE, SequentialFeatureSelector
from sklearn.model_selection import LeaveOneGroupOut
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from osmia.models import LinearDiscriminant, SupportVectorClassifier
from osmia.selection import (
    PercentileForwardSelector,
    RecursiveEliminator,
    SequentialSelector,
    criterion,
    leave_out_predict,
)

SELECTORS = [
    PercentileForwardSelector(),
    PercentileForwardSelector("unbounded", band=(0.2, 1), order="rank", model="qda"),
    SequentialSelector(),
    SequentialSelector("wilks", direction="stepwise"),
    SequentialSelector("qda", direction="stepwise"),
    SequentialSelector("bounded", direction="backward"),
    SequentialSelector("lda", direction="backward"),
    SequentialSelector(GaussianNB(), random_state=0),
    RecursiveEliminator(random_state=0),
    RecursiveEliminator("svm", random_state=0),
]
every_selector = pytest.mark.parametrize("selector", SELECTORS, ids=repr)


def chosen(selector, X, y, groups=None, **settings):
    return list(clone(selector).set_params(**settings).fit(X, y, groups).get_support(indices=True))


def planted(columns, features=12, seed=0):
    """Four classes; one of `columns` parts the odd from the even, the other low from high."""
    y = np.arange(80) % 4
    X = np.random.default_rng(seed).normal(size=(80, features))
    X[:, columns] += 9 * np.column_stack([y % 2, y // 2])
    return X, y


@pytest.mark.parametrize("selector", [SELECTORS[i] for i in (0, 2, 3, 8)], ids=repr)
def test_scikit_learns_own_checks_accept_it(selector):
    outcomes = check_estimator(selector, on_skip=None)
    unpassed = {outcome["check_name"] for outcome in outcomes if outcome["status"] != "passed"}
    assert unpassed <= {"check_array_api_input"}


@every_selector
def test_it_finds_the_planted_features_and_no_others(selector):
    assert chosen(selector, *planted([3, 8])) == [3, 8]


@every_selector
def test_it_takes_whole_sensors(selector):
    sensors = np.tile(list("abcdef"), 2)
    assert chosen(selector, *planted([3, 8]), sensors=sensors) == [2, 3, 8, 9]


@every_selector
def test_it_keeps_as_many_as_asked_for(selector):
    X, y = planted([3, 8])
    assert len(chosen(selector, X[:, :6], y, keep=4)) == 4
    assert len(chosen(selector, X[:, :3], y, keep=99)) == 3


@every_selector
def test_it_never_chooses_a_constant_stuck_or_repeated_feature(selector):
    X, y = planted([0, 1], features=3)
    stuck = np.r_[1.0, np.zeros(79)]
    faulty = np.column_stack([X, np.full(80, 0.1), 5 + 1e-12 * y, stuck, X[:, 0], 3 - 2 * X[:, 1]])
    assert chosen(selector, faulty, y, keep=8) == [0, 1, 2]


@every_selector
def test_a_feature_with_no_spread_within_classes_is_chosen(selector):
    y = np.arange(30) % 2
    X = np.column_stack([np.random.default_rng(0).normal(size=(30, 5)), y])
    assert chosen(selector, X, y) == [5]


@every_selector
def test_three_samples_are_enough_to_classify(selector):
    X, y = [[0.0], [1.0], [1.0]], [0, 1, 1]
    assert list(make_pipeline(clone(selector), LinearDiscriminant()).fit(X, y).predict(X)) == y


@pytest.mark.parametrize("selector", [SELECTORS[i] for i in (0, 2, 3, 5, 8, 9)], ids=repr)
def test_features_may_outnumber_samples(selector):
    X, y = planted([30, 200], features=300)
    assert {30, 200} <= set(chosen(selector, X[:32], y[:32]))


@pytest.mark.parametrize("seed", range(5))
def test_only_the_bounded_criterion_parts_close_classes_beside_a_far_one(seed):
    y = np.arange(120) % 4
    X = np.random.default_rng(seed).normal(size=(120, 18))
    X[:, :8] += 30 * (y == 3)[:, None]
    X[:, 8:10] += 4 * np.array([[0, 0], [2, 0], [0, 2], [1, 1]])[y]
    bounded, unbounded = (
        PercentileForwardSelector(name).fit(X, y) for name in ("bounded", "unbounded")
    )
    assert bounded.support_[8:10].all()
    assert not unbounded.support_[8:10].any()
    assert bounded.accuracies_.max() > 0.95
    assert unbounded.accuracies_.max() < 0.7


def test_the_path_records_each_subsets_criterion_and_accuracy(correlated):
    X, y = correlated([14, 20, 26], 15, apart=0.4)
    groups = np.arange(60) // 2
    fitted = PercentileForwardSelector().fit(X, y, groups)
    assert fitted.candidates_ == fitted.ranking_[:5]
    for subset, value, accuracy in zip(
        fitted.subsets_, fitted.criteria_, fitted.accuracies_, strict=True
    ):
        assert value == pytest.approx(criterion(X[:, subset], y))
        assert accuracy == np.mean(leave_out_predict(X[:, subset], y, groups) == y)
    assert len(fitted.chosen_) == fitted.accuracies_.argmax() + 1


@pytest.mark.parametrize("name", ["bounded", "unbounded", "wilks"])
@pytest.mark.parametrize("features", [12, 60])
def test_each_step_adds_the_feature_that_raises_the_criterion_most(correlated, name, features):
    X, y = correlated([12, 15, 18], features, apart=0.4)
    taken = []
    for unit in SequentialSelector(name, keep=4).fit(X, y).chosen_:
        assert unit == np.argmax([criterion(X[:, [*taken, i]], y, name) for i in range(features)])
        taken.append(unit)


def test_within_one_standard_error_a_smaller_subset_will_do(correlated):
    X, y = correlated([30, 30, 30], 30, apart=0.4)
    best = PercentileForwardSelector(band=1).fit(X, y)
    thrifty = PercentileForwardSelector(band=1, rule="one-standard-error").fit(X, y)
    top, size = best.accuracies_.max(), len(thrifty.chosen_)
    assert size < len(best.chosen_)
    assert best.accuracies_[size - 1] >= top - np.sqrt(top * (1 - top) / 90)


def test_a_wide_array_does_not_crowd_a_narrow_one_out_of_the_band():
    X, y = planted([0, 61], features=63)
    X[:, :60] += 20 * (y % 2)[:, None]
    assert 61 not in chosen(PercentileForwardSelector(), X, y)
    assert 61 in chosen(PercentileForwardSelector(), X, y, arrays=[0] * 60 + [1] * 3)


def test_tuning_widens_a_band_that_misses_a_feature():
    X, y = planted([0, 8], features=9)
    X[:, :5] += 20 * (y % 2)[:, None]
    fitted = PercentileForwardSelector(band=(1 / 3, 2 / 3, 1)).fit(X, y)
    assert fitted.band_ == 2 / 3
    assert fitted.support_[8]


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_it_chooses_what_scikit_learn_does_by_refitting(correlated, direction):
    X, y = correlated([16, 24, 24], 6, apart=0.5)
    groups = np.arange(64) // 8
    ours = SequentialSelector(direction=direction, keep=3).fit(X, y, groups)
    # Both break ties by position: ours in its ranking, scikit-learn's among the columns.
    order = np.array(ours.ranking_)[:: 1 if direction == "forward" else -1]
    folds = list(LeaveOneGroupOut().split(X, y, groups))
    peer = SequentialFeatureSelector(
        LinearDiscriminantAnalysis(), n_features_to_select=3, direction=direction, cv=folds
    )
    assert set(order[peer.fit(X[:, order], y).support_]) == set(ours.chosen_)


def test_it_eliminates_what_scikit_learn_does(correlated):
    X, y = correlated([20, 30, 25], 10)
    peer = RFE(LinearSVC(dual=False), n_features_to_select=4).fit(scale(X), y)
    assert chosen(RecursiveEliminator("svm", step=0, keep=4), X, y) == list(peer.get_support(True))


def test_a_stepwise_search_drops_a_feature_that_two_others_replace():
    rng = np.random.default_rng(0)
    y, shared = np.arange(200) % 2, rng.normal(0, 5, 200)
    pair = np.column_stack([shared + y, shared - y]) + rng.normal(0, 0.1, (200, 2))
    X = np.column_stack([y + rng.normal(0, 0.5, 200), pair])
    assert 0 in chosen(SequentialSelector("wilks", keep=2), X, y)
    assert chosen(SequentialSelector("wilks", direction="stepwise", keep=2), X, y) == [1, 2]


@pytest.mark.parametrize(
    "selector",
    [
        SequentialSelector(SupportVectorClassifier(C=10), direction="backward"),
        RecursiveEliminator(),
    ],
    ids=repr,
)
def test_a_flexible_judge_finds_what_no_mean_shows(selector):
    X = np.random.default_rng(0).normal(size=(200, 5))
    assert chosen(selector, X, X[:, 1] * X[:, 3] > 0, random_state=0) == [1, 3]


@pytest.mark.parametrize(
    "settings",
    [
        {"criterion": "x"},
        {"band": 33},
        {"keep": 0},
        {"rule": "x"},
        {"sensors": [1]},
        {"model": "x"},
    ],
    ids=str,
)
def test_a_wrong_setting_is_refused_by_name(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        PercentileForwardSelector(**settings).fit(*planted([0, 1]))
