"""scikit-learn's estimators with Osmia's parameters, for like-for-like comparisons."""

from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import SVC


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
