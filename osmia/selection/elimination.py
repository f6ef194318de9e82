"""Recursive elimination."""

from typing import Any

import numpy as np
from sklearn.svm import LinearSVC

from osmia.models import ForestClassifier
from osmia.selection.criteria import Separation
from osmia.selection.importance import gini_importance
from osmia.selection.refitting import Refitting
from osmia.selection.search import Search, Subset
from osmia.selection.selector import Selector


class RecursiveEliminator(Selector):
    """Fits a `model`, drops the features that it leans on least, and starts again.

    After Guyon et al., Machine Learning 46:389, 2002. The model is a forest, read by its Gini
    importance, or a linear svm, read by its squared weights. Each round drops the share `step`, and
    at least one. The same model, in five folds, chooses the size. `X` is samples x features.
    """

    def __init__(
        self,
        model: str = "forest",
        *,
        step: float = 0.2,
        keep: int | None = None,
        rule: str = "best",
        sensors: Any = None,
        random_state: Any = None,
    ) -> None:
        self.model = model
        self.step = step
        self.keep = keep
        self.rule = rule
        self.sensors = sensors
        self.random_state = random_state

    def _search(self, search: Search, separation: Separation) -> tuple[list[Subset], np.ndarray]:
        if self.model not in ("forest", "svm"):
            raise ValueError(f"The model must be forest or svm; got {self.model}.")
        if not 0 <= self.step < 1:
            raise ValueError(f"The step must be a share below 1; got {self.step}.")
        # liblinear's primal solver draws no random numbers, which threads would share.
        model = ForestClassifier() if self.model == "forest" else LinearSVC(dual=False)
        judge, fewest = Refitting(search.data, model, self.random_state), self.keep or 1
        subsets = [self.ranking_]
        while len(left := subsets[-1]) > fewest:
            weights = self._weights(judge.classifier, judge.X[:, search.columns(left)], judge.codes)
            starts = np.cumsum([0, *(search.widths[unit] for unit in left[:-1])])
            order = np.argsort(-np.add.reduceat(weights, starts), kind="stable")
            size = max(len(left) - max(int(self.step * len(left)), 1), fewest)
            subsets.append([left[i] for i in order[:size]])
        subsets = subsets[-1:] if self.keep else subsets[::-1]
        return subsets, search.along(judge, subsets)

    def _weights(self, model: Any, X: np.ndarray, codes: np.ndarray) -> np.ndarray:
        model.fit(X, codes)
        return (
            gini_importance(model, X, codes) if self.model == "forest" else (model.coef_**2).sum(0)
        )
