"""Any classifier as the judge of subsets."""

from typing import Any

import numpy as np
from sklearn.base import clone

from osmia.selection.labelled import Labelled
from osmia.selection.whitening import Subsets
from osmia.validation.folds import deal

FOLDS = 5


class Refitting:
    """Accuracy in folds that keep groups together, and are the same for every subset."""

    def __init__(self, data: Labelled, classifier: Any, random_state: Any) -> None:
        self.codes, self.classifier = data.codes, clone(classifier)
        deviations = data.X.std(axis=0)
        self.X = data.X / np.where(deviations > 0, deviations, 1.0)
        random = np.random.default_rng(random_state)
        if self.classifier.get_params().get("random_state", 0) is None:
            self.classifier.set_params(random_state=int(random.integers(2**31)))
        folds = deal(data.codes, data.groups, FOLDS, random)
        tests = (folds == fold for fold in np.unique(folds))
        self.tests = [test for test in tests if len(np.unique(data.codes[~test])) > 1]

    def __call__(self, subsets: Subsets) -> np.ndarray:
        hits = [self._hits(self.X[:, np.sort(columns)]) for columns in subsets.spelled_out()]
        return np.array(hits) / len(self.X)

    def _hits(self, X: np.ndarray) -> int:
        hits = 0
        for test in self.tests:
            predicted = self.classifier.fit(X[~test], self.codes[~test]).predict(X[test])
            hits += int(np.count_nonzero(predicted == self.codes[test]))
        return hits
