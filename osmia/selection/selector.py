"""What all selectors share: units, their ranking, and the choice of a size."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from osmia.models.conventions import fit_classes
from osmia.selection.criteria import Separation
from osmia.selection.labelled import Labelled
from osmia.selection.screening import usable_columns
from osmia.selection.search import Search, Subset

RULES = ("best", "one-standard-error")
# Unless a size is asked for, no search grows past this many units.
MOST_UNITS = 50


class Selector(SelectorMixin, BaseEstimator):
    """Searches for subsets of rising size, and keeps the smallest with the best accuracy.

    Parameters that every selector has:
    `keep` fixes the size instead. The `rule` one-standard-error settles for a smaller subset that
    is nearly as good. `sensors` names each column's sensor, so that whole sensors are chosen.

    After fitting, a unit is a position in `units_`, which holds each one's usable columns.
    `scores_` is the criterion of each unit alone. `subsets_` are those found, `accuracies_` theirs,
    and `chosen_` is the one kept. These accuracies flatter, as the same samples chose the subsets.
    """

    keep: int | None
    rule: str
    sensors: Any

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Samples that share a value in `groups` are left out together."""
        X, codes = fit_classes(self, X, y)
        if self.rule not in RULES:
            raise ValueError(f"The rule must be one of {', '.join(RULES)}; got {self.rule}.")
        if self.keep is not None and (not isinstance(self.keep, Integral) or self.keep < 1):
            raise ValueError(f"keep must be a whole number from 1, or None; got {self.keep}.")
        data = Labelled(X, codes, groups)
        self.units_ = self._units(usable_columns(X, codes))
        search, separation = Search(data, self.units_), Separation(data, self._criterion())
        self.scores_ = search.scores(separation, [], list(range(len(self.units_))), "add")
        self.subsets_, self.accuracies_ = self._search(search, separation)
        self.chosen_ = self.subsets_[self._size(data.groups.max() + 1)]
        self.support_ = np.isin(data.columns, search.columns(self.chosen_))
        return self

    @property
    def ranking_(self) -> Subset:
        """Units by their own criterion, the best first."""
        return np.argsort(-self.scores_, kind="stable").tolist()

    @property
    def order_(self) -> Subset:
        """Units as the search took them up, then the rest as they rank."""
        return list(dict.fromkeys(u for units in (*self.subsets_, self.ranking_) for u in units))

    def _criterion(self) -> str:
        return "bounded"

    def _search(self, search: Search, separation: Separation) -> tuple[list[Subset], np.ndarray]:
        """Subsets from small to large, the last of size `keep` if that is set; their accuracies."""
        raise NotImplementedError

    def _has_room(self, search: Search, subset: Subset) -> bool:
        if self.keep:
            return len(subset) <= self.keep
        return len(subset) <= MOST_UNITS and search.bears(subset)

    def _size(self, witnesses: int) -> int:
        if self.keep:
            return -1
        best = self.accuracies_.max()
        if self.rule == "one-standard-error":
            best -= np.sqrt(best * (1 - best) / witnesses)
        return int(np.argmax(self.accuracies_ >= best))

    def _units(self, usable: np.ndarray) -> list[np.ndarray]:
        # With nothing to choose from, the next step still needs a column.
        columns = np.flatnonzero(usable) if usable.any() else np.arange(1)
        if self.sensors is None:
            return list(columns[:, None])
        units: dict[Any, list[int]] = {}
        for column, sensor in zip(columns, self._by_column("sensors")[columns], strict=True):
            units.setdefault(sensor, []).append(int(column))
        return [np.array(own) for own in units.values()]

    def _by_column(self, name: str) -> np.ndarray:
        labels = np.asarray(getattr(self, name))
        if labels.shape != (self.n_features_in_,):
            raise ValueError(f"{name} needs a label for each of {self.n_features_in_} features.")
        return labels

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
