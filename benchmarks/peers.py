"""What scikit-learn needs to do the very same work as Osmia."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import SVC

from osmia.analyses import parse_spec
from osmia.analyses.supervised.study import Study
from osmia.validation.fold import inner_splits
from osmia.validation.splits import split_seed


class RelativeSVC(ClassifierMixin, BaseEstimator):
    """SVC with gamma relative to the features' total variance."""

    def __init__(self, C=1.0, gamma=1.0):
        self.C = C
        self.gamma = gamma

    def fit(self, X, y):
        gamma = self.gamma / X.var(axis=0).sum()
        self.svc_ = SVC(C=self.C, gamma=gamma, decision_function_shape="ovo").fit(X, y)
        self.classes_ = self.svc_.classes_
        return self

    def predict(self, X):
        return self.svc_.predict(X)

    def class_scores(self, X):
        """Each class's worst margin. For three classes or more."""
        count = len(self.classes_)
        margins = np.full((len(X), count, count), np.inf)
        first, second = np.triu_indices(count, 1)
        margins[:, first, second] = self.svc_.decision_function(X)
        margins[:, second, first] = -margins[:, first, second]
        return margins.min(axis=2)


def same_folds(samples, spec):
    """The study that Osmia makes of `samples`, and its splits, each with its inner splits."""
    study = Study.of(samples, parse_spec(spec), classes=True)
    y, folds = study.y[:, 0], []
    for split in study.splits(y):
        seed = split_seed(study.spec.seed, split.repeat, split.fold)
        folds.append(
            (split.train, split.test, inner_splits(y[split.train], study.groups[split.train], seed))
        )
    return study, y, folds
