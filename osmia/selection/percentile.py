"""Percentile forward feature selection."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np

from osmia.selection.criteria import Separation
from osmia.selection.leave_out import LeaveOut
from osmia.selection.search import Search, Subset
from osmia.selection.selector import Selector


class PercentileForwardSelector(Selector):
    """Ranks features by a Mahalanobis `criterion`, adds those of the top `band` one at a time, and
    judges each subset by the leave-one-out accuracy of `model`, lda or qda.

    After Masnan, Discriminant Analysis of Multi Sensor Data Fusion Based on Percentile Forward
    Feature Selection, 2017. `X` is samples x features.

    `band` is a share of the ranking or, to tune the cut, several. The next feature is the one that
    raises the criterion most or, with `order="rank"`, the next in the ranking. `arrays` names each
    column's instrument: each then has a band of its own, so a wide one cannot crowd out the rest.
    `candidates_` is the band, and `criteria_` the criterion of each of `subsets_`.
    """

    def __init__(
        self,
        criterion: str = "bounded",
        *,
        band: float | Sequence[float] = 1 / 3,
        order: str = "criterion",
        model: str = "lda",
        keep: int | None = None,
        rule: str = "best",
        sensors: Any = None,
        arrays: Any = None,
        random_state: Any = None,
    ) -> None:
        self.criterion = criterion
        self.band = band
        self.order = order
        self.model = model
        self.keep = keep
        self.rule = rule
        self.sensors = sensors
        self.arrays = arrays
        # Nothing here is random; it is taken so that all selectors can be made alike.
        self.random_state = random_state

    def _criterion(self) -> str:
        return self.criterion

    def _search(self, search: Search, separation: Separation) -> tuple[list[Subset], np.ndarray]:
        shares = np.unique(self.band)
        if not len(shares) or shares[0] <= 0 or shares[-1] > 1:
            raise ValueError(f"The band must be above 0 and at most 1; got {self.band}.")
        if self.order not in ("criterion", "rank"):
            raise ValueError(f"The order must be criterion or rank; got {self.order}.")
        judge, best = LeaveOut(search.data, self.model), -1.0
        for share in shares:
            candidates = self._top(share)
            path = self._path(search, separation, candidates)
            accuracies = search.along(judge, path)
            if (reached := accuracies[-1] if self.keep else accuracies.max()) > best:
                best, found = reached, (path, accuracies)
                self.band_, self.candidates_ = float(share), candidates
            if best == 1:
                break
        self.criteria_ = search.along(separation, found[0])
        return found

    def _top(self, share: float) -> Subset:
        ranking = np.array(self.ranking_)
        arrays = np.zeros(len(ranking))
        if self.arrays is not None:
            arrays = self._by_column("arrays")[[self.units_[unit][0] for unit in ranking]]
        inside = np.zeros(len(ranking), dtype=bool)
        for array in np.unique(arrays):
            own = np.flatnonzero(arrays == array)
            inside[own[: max(int(np.ceil(share * len(own) - 1e-9)), 1)]] = True
        inside[np.flatnonzero(~inside)[: max((self.keep or 0) - inside.sum(), 0)]] = True
        return ranking[inside].tolist()

    def _path(self, search: Search, separation: Separation, candidates: Subset) -> list[Subset]:
        subsets = (candidates[: size + 1] for size in range(len(candidates)))
        if self.order == "criterion":
            subsets = (subset for subset, _ in search.forward(separation, candidates))
        return list(takewhile(lambda subset: self._has_room(search, subset), subsets))
