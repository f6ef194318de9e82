"""Where Osmia has its own implementation, it gives scikit-learn's numbers."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import make_classification, make_friedman1
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC, SVR

from osmia import models
from osmia.models.discriminant import Scatter
from osmia.models.kernel_ridge import kernel_ridge_grid
from osmia.models.svm import classifier_grid, regressor_grid

seeds = st.integers(0, 10_000)


def blobs(seed, samples=60, features=6, classes=3):
    random = np.random.default_rng(seed)
    y = np.append(np.repeat(np.arange(classes), 9), random.integers(0, classes, samples))
    mixing = np.eye(features) + 0.3 * random.normal(size=(features, features))
    return (
        random.normal(size=(classes, features))[y] + random.normal(size=(len(y), features))
    ) @ mixing, y


@given(seeds, st.sampled_from([3, 8, 150]), st.integers(2, 6))
def test_the_lda_projection_keeps_scikit_learns_distances(seed, features, classes):
    X, y = blobs(seed, features=features, classes=classes)
    count = min(4, classes - 1, features)
    theirs = LinearDiscriminantAnalysis(n_components=count).fit(X, y).transform(X + 0.1)
    ours = models.DiscriminantProjection(4).fit(X, y).transform(X + 0.1)
    assert np.allclose(pdist(ours), pdist(theirs), atol=1e-6)


@given(seeds)
def test_unshrunken_discriminants_give_scikit_learns_probabilities(seed):
    X, y = blobs(seed)
    for ours, theirs in (
        (models.LinearDiscriminant(0), LinearDiscriminantAnalysis()),
        (models.QuadraticDiscriminant(0), QuadraticDiscriminantAnalysis(tol=1e-12)),
    ):
        assert np.allclose(
            ours.fit(X, y).predict_proba(X), theirs.fit(X, y).predict_proba(X), atol=1e-4
        )


@given(seeds, st.sampled_from([6, 150]))
def test_estimated_shrinkage_is_ledoit_and_wolfs(seed, features):
    scatter = Scatter(*blobs(seed, features=features))
    assert scatter.ledoit_wolf() == pytest.approx(ledoit_wolf_shrinkage(scatter.residuals))


@pytest.mark.parametrize("shrinkage", [0, 0.1, None])
def test_lda_keeps_a_feature_that_has_no_spread_within_classes(shrinkage):
    tiny = models.LinearDiscriminant(shrinkage).fit([[0], [1], [1]], [0, 1, 1])
    assert tiny.predict([[0], [1], [1]]).tolist() == [0, 1, 1]
    y = np.arange(40) % 2
    train, test = (
        np.column_stack([np.random.default_rng(s).normal(size=(40, 5)), y]) for s in (0, 1)
    )
    assert models.LinearDiscriminant(shrinkage).fit(train, y).score(test, y) == 1
    scores = models.DiscriminantProjection(shrinkage=shrinkage).fit(train, y).transform(test)
    assert abs(np.corrcoef(scores[:, 0], y)[0, 1]) > 0.999


@given(seeds, st.sampled_from([6, 150]))
def test_ridge_and_pls_predict_as_scikit_learns(seed, features):
    X, y = blobs(seed, features=features)
    y = y + X[:, 0]
    for ours, theirs in (
        (models.RidgeRegressor(3.0), Ridge(3.0)),
        (models.PLSRegressor(3), PLSRegression(3, scale=False)),
    ):
        assert np.allclose(ours.fit(X, y).predict(X + 1), theirs.fit(X, y).predict(X + 1))


@pytest.mark.parametrize(("seed", "classes"), [(0, 2), (1, 3), (2, 6)])
def test_the_svm_grid_and_the_single_machine_predict_as_libsvm(seed, classes):
    X, y = blobs(seed, classes=classes)
    new = X + np.random.default_rng(seed).normal(size=X.shape)
    costs, gammas = (0.5, 8, 512), (2**-7, 0.5, 8)
    grid = classifier_grid(X, y, new, costs, gammas).argmax(axis=-1)
    for ours, (C, gamma) in zip(grid, product(costs, gammas), strict=True):
        theirs = SVC(C=C, gamma=gamma / X.var(axis=0).sum()).fit(X, y).predict(new)
        assert ours.tolist() == theirs.tolist()
        single = models.SupportVectorClassifier(C, gamma).fit(X, y)
        assert single.predict(new).tolist() == theirs.tolist()


def test_the_svr_grid_and_the_single_machine_predict_as_libsvm():
    X, y = make_friedman1(80, 5, random_state=0)
    costs, gammas = (1, 64), (2**-3, 2)
    grid = regressor_grid(X, y, X + 0.05, costs, gammas, 0.05)
    for ours, (C, gamma) in zip(grid, product(costs, gammas), strict=True):
        peer = SVR(C=C, gamma=gamma / X.var(axis=0).sum(), epsilon=0.05)
        theirs = peer.fit(X, (y - y.mean()) / y.std()).predict(X + 0.05) * y.std() + y.mean()
        assert ours == pytest.approx(theirs, abs=0.01 * y.std())
        assert models.SupportVectorRegressor(C, gamma).fit(X, y).predict(X + 0.05) == pytest.approx(
            ours, abs=0.01 * y.std()
        )


def test_machines_too_large_for_one_working_set_agree_with_libsvm():
    X, y = make_classification(2_500, 10, flip_y=0.1, random_state=0)
    gamma = 1 / X.var(axis=0).sum()
    ours = models.SupportVectorClassifier(8).fit(X, y).class_scores(X + 0.1)[:, 1]
    assert ours == pytest.approx(
        SVC(C=8, gamma=gamma).fit(X, y).decision_function(X + 0.1), abs=0.01
    )
    y = (X[:, 0] - X[:, 0].mean()) / X[:, 0].std()
    theirs = SVR(C=2, gamma=gamma, epsilon=0.05).fit(X, y).predict(X + 0.1)
    assert models.SupportVectorRegressor(2).fit(X, y).predict(X + 0.1) == pytest.approx(
        theirs, abs=0.01
    )


@pytest.mark.parametrize("count", [80, 2_200])
def test_kernel_ridge_predicts_as_scikit_learns(count):
    X, y = make_friedman1(count, 5, noise=1, random_state=0)
    peer = KernelRidge(0.1, kernel="rbf", gamma=0.5 / X.var(axis=0).sum()).fit(X, y - y.mean())
    theirs = pytest.approx(peer.predict(X[:50] + 0.05) + y.mean(), abs=0.01 * y.std())
    assert models.KernelRidgeRegressor(0.1, 0.5, 0).fit(X, y).predict(X[:50] + 0.05) == theirs
    assert kernel_ridge_grid(X, y, X[:50] + 0.05, [0.01, 0.1], [0.5])[1] == theirs


CLASSES = make_classification(2_400, 12, n_informative=6, n_classes=3, random_state=0)
QUANTITY = make_friedman1(2_400, 9, noise=0.5, random_state=0)


@pytest.mark.parametrize(
    ("ours", "theirs", "data"),
    [
        (models.ForestClassifier(100), RandomForestClassifier(100), CLASSES),
        (models.ForestClassifier(100, extra=True), ExtraTreesClassifier(100), CLASSES),
        (models.ForestRegressor(100), RandomForestRegressor(100, max_features=3), QUANTITY),
        (
            models.ForestRegressor(100, extra=True),
            ExtraTreesRegressor(100, max_features=3),
            QUANTITY,
        ),
        (models.BackPropagationNetwork(), MLPClassifier(10, solver="lbfgs", tol=1e-2), CLASSES),
    ],
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_randomised_models_are_as_accurate_as_scikit_learns(ours, theirs, data):
    X, y = data
    scores = [
        model.set_params(random_state=0).fit(X[:400], y[:400]).score(X[400:], y[400:])
        for model in (ours, theirs)
    ]
    assert scores[0] > scores[1] - 0.025
