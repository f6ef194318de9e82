"""What a search moves through: units, each a feature or all the features of one sensor."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from osmia.selection.criteria import Separation
from osmia.selection.labelled import Labelled
from osmia.selection.whitening import Change, Subsets

Judge = Callable[[Subsets], np.ndarray]
Subset = list[int]

# A backward search costs the fourth power of where it starts.
_MOST_COLUMNS_BACKWARD = 256
_ROUNDING = 1e-12


class Search:
    """`units` holds each one's columns. Of equally good units, the first offered is preferred."""

    def __init__(self, data: Labelled, units: Sequence[np.ndarray]) -> None:
        self.data, self.units, self.most_columns = data, units, data.most_columns
        self.widths = [len(unit) for unit in units]

    def columns(self, subset: Sequence[int]) -> np.ndarray:
        return np.concatenate([np.empty(0, dtype=int), *(self.units[unit] for unit in subset)])

    def scores(self, judge: Judge, base: Subset, units: Subset, change: Change) -> np.ndarray:
        return judge(Subsets(self.columns(base), [self.units[unit] for unit in units], change))

    def along(self, judge: Judge, subsets: Sequence[Subset]) -> np.ndarray:
        """Each subset's score. A run in which each holds the one before costs one evaluation."""
        runs: list[list[np.ndarray]] = []
        before: set[int] = set()
        for subset in map(set, subsets):
            if not runs or not before < subset:
                runs.append([])
                before = set()
            runs[-1].append(self.columns(sorted(subset - before)))
            before = subset
        return np.concatenate([judge(Subsets(self.columns([]), run, "extend")) for run in runs])

    def forward(self, judge: Judge, candidates: Subset) -> Iterator[tuple[Subset, float]]:
        """Ever larger subsets, with their scores."""
        chosen: Subset = []
        columns = self.columns(candidates)
        single = len(columns) == len(candidates)
        if single and isinstance(judge, Separation) and judge.can_grow(len(columns)):
            for position, score in judge.grow(columns):
                chosen = [*chosen, candidates[position]]
                yield chosen, score
        while len(chosen) < len(candidates):
            chosen, score = self._add(judge, chosen, candidates)
            yield chosen, score

    def stepwise(self, judge: Judge, candidates: Subset) -> Iterator[tuple[Subset, float]]:
        """Forward, but stepping back while that beats the best subset of the smaller size so far
        (Pudil et al. 1994). A later subset supersedes an earlier one of its size."""
        chosen: Subset = []
        best: dict[int, tuple[Subset, float]] = {}
        while len(chosen) < len(candidates):
            found = self._add(judge, chosen, candidates)
            chosen = best.get(len(found[0]), found)[0]
            while len(found[0]) not in best or _beats(found[1], best[len(found[0])][1]):
                chosen, best[len(found[0])] = found[0], found
                yield found
                if len(chosen) > 2:
                    found = self._remove(judge, chosen)

    def backward(self, judge: Judge, candidates: Subset, fewest: int) -> list[Subset]:
        """Subsets from small to large. It starts from as many candidates as the samples bear."""
        sizes = np.cumsum([self.widths[unit] for unit in candidates])
        room = int(np.count_nonzero(sizes <= min(self.most_columns, _MOST_COLUMNS_BACKWARD)))
        subsets = [candidates[: max(room, fewest)]]
        while len(subsets[-1]) > fewest:
            subsets.append(self._remove(judge, subsets[-1])[0])
        return subsets[::-1]

    def bears(self, subset: Subset) -> bool:
        return len(subset) == 1 or sum(map(self.widths.__getitem__, subset)) <= self.most_columns

    def _add(self, judge: Judge, chosen: Subset, candidates: Subset) -> tuple[Subset, float]:
        taken = set(chosen)
        rest = [unit for unit in candidates if unit not in taken]
        scores = self.scores(judge, chosen, rest, "add")
        return [*chosen, rest[scores.argmax()]], float(scores.max())

    def _remove(self, judge: Judge, chosen: Subset) -> tuple[Subset, float]:
        scores = self.scores(judge, chosen, chosen[::-1], "remove")
        dropped = chosen[::-1][scores.argmax()]
        return [unit for unit in chosen if unit != dropped], float(scores.max())


def _beats(score: float, other: float) -> bool:
    return score > other + _ROUNDING * abs(other)
