import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from osmia.selection import leave_out_predict, leave_out_proba
from osmia.selection.labelled import Labelled
from osmia.selection.leave_out import MODELS, LeaveOut
from osmia.selection.whitening import Subsets


def refitted(X, y, groups, model):
    X = X / X.std(axis=0)
    scores = np.full((len(y), y.max() + 1), -np.inf)
    for group in np.unique(groups):
        test = groups == group
        classes = {label: X[~test & (y == label)] for label in np.unique(y[~test])}
        pooled = np.vstack([own - own.mean(0) for own in classes.values()])
        for label, own in classes.items():
            residuals = pooled if model == "lda" else own - own.mean(0)
            density = multivariate_normal(own.mean(0), residuals.T @ residuals / len(residuals))
            scores[test, label] = density.logpdf(X[test]) + np.log(len(own))
    return softmax(scores, axis=1)


def grouped(y, kind):
    rank = np.argsort(np.argsort(y, kind="stable"))
    return {"none": rank, "replicates": rank // 3, "days": rank % 4}[kind]


@given(
    st.lists(st.integers(12, 20), min_size=2, max_size=4),
    st.integers(1, 4),
    st.integers(0, 10_000),
    st.sampled_from(["none", "replicates", "days"]),
    st.sampled_from(MODELS),
)
def test_the_closed_form_matches_refitting(correlated, sizes, features, seed, kind, model):
    X, y = correlated(sizes, features, seed)
    groups = grouped(y, kind)
    expected = refitted(X, y, groups, model)
    assert leave_out_proba(X, y, groups, model) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("kind", ["none", "replicates"])
@pytest.mark.parametrize(
    ("model", "peer"),
    [("lda", LinearDiscriminantAnalysis()), ("qda", QuadraticDiscriminantAnalysis(tol=1e-12))],
)
def test_it_predicts_what_scikit_learn_does(correlated, kind, model, peer):
    X, y = correlated([15, 25, 40], 5)
    labels, groups = np.array(["a", "b", "c"])[y], grouped(y, kind)
    expected = cross_val_predict(peer, X, labels, groups=groups, cv=LeaveOneGroupOut())
    assert list(leave_out_predict(X, labels, groups, model)) == list(expected)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("kind", ["none", "replicates", "days"])
@pytest.mark.parametrize(
    ("base", "change"), [([0, 1], "add"), ([0, 1], "extend"), (range(8), "remove")]
)
def test_neighbouring_subsets_score_as_they_do_alone(correlated, model, kind, base, change):
    X, y = correlated([20, 26, 35], 8, apart=0.4)
    groups = grouped(y, kind)
    subsets = Subsets(np.array(base), [np.array(p) for p in ([2], [5, 3, 4], [7, 6])], change)
    expected = [
        np.mean(refitted(X[:, columns], y, groups, model).argmax(axis=1) == y)
        for columns in subsets.spelled_out()
    ]
    assert LeaveOut(Labelled(X, y, groups), model)(subsets) == pytest.approx(expected)


def test_a_class_that_leaves_with_its_group_is_never_named(correlated):
    X, y = correlated([4, 12, 12], 2)
    groups = np.where(y == 0, -1, np.arange(28))
    probabilities = leave_out_proba(X, y, groups)
    assert probabilities == pytest.approx(refitted(X, y, groups, "lda"), abs=1e-6)
    assert not probabilities[y == 0, 0].any()


def test_replicates_leak_unless_they_leave_together():
    rng = np.random.default_rng(0)
    specimen = np.repeat(np.arange(30), 4)
    X = rng.normal(size=(30, 24))[specimen] + rng.normal(0, 0.01, (120, 24))
    y = specimen % 3
    assert np.mean(leave_out_predict(X, y) == y) > 0.85
    assert np.mean(leave_out_predict(X, y, specimen) == y) < 0.55


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("kind", ["none", "replicates"])
def test_a_feature_with_no_spread_within_classes_decides(correlated, model, kind):
    X, y = correlated([15, 20], 2, apart=0)
    assert list(leave_out_predict(np.column_stack([X, y]), y, grouped(y, kind), model)) == list(y)


@pytest.mark.parametrize("kind", ["none", "replicates"])
def test_more_features_than_samples_still_classify(correlated, kind):
    X, y = correlated([9, 12, 9], 200)
    probabilities = leave_out_proba(np.column_stack([X, X[:, 0], np.ones(30)]), y, grouped(y, kind))
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert np.mean(probabilities.argmax(axis=1) == y) > 0.9


@pytest.mark.parametrize("kind", ["none", "replicates"])
def test_wide_noise_is_at_chance(kind):
    y = np.arange(90) % 3
    X = np.random.default_rng(0).normal(size=(90, 300))
    assert np.mean(leave_out_predict(X, y, grouped(y, kind)) == y) < 0.45
