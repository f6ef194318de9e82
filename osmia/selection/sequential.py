"""Forward, backward and stepwise search."""

from typing import Any

import numpy as np

from osmia.selection.criteria import CRITERIA, Separation
from osmia.selection.leave_out import MODELS, LeaveOut
from osmia.selection.refitting import Refitting
from osmia.selection.search import Judge, Search, Subset
from osmia.selection.selector import Selector

DIRECTIONS = ("forward", "backward", "stepwise")
# Unless a size is asked for, a search ends after this many steps without a better accuracy.
PATIENCE = 8


class SequentialSelector(Selector):
    """Adds or removes one feature at a time, whichever the `judge` likes best.

    The judge is a criterion (bounded, unbounded or wilks), leave-one-out accuracy in closed form
    (lda or qda), or any classifier, which is refitted in five folds on standardised features.
    A criterion only ever grows, so leave-one-out LDA then chooses the size. Ties go to the
    feature that ranks higher alone. `X` is samples x features.
    """

    def __init__(
        self,
        judge: Any = "lda",
        *,
        direction: str = "forward",
        keep: int | None = None,
        rule: str = "best",
        sensors: Any = None,
        random_state: Any = None,
    ) -> None:
        self.judge = judge
        self.direction = direction
        self.keep = keep
        self.rule = rule
        self.sensors = sensors
        self.random_state = random_state

    def _criterion(self) -> str:
        return self.judge if self.judge in CRITERIA else "bounded"

    def _search(self, search: Search, separation: Separation) -> tuple[list[Subset], np.ndarray]:
        if self.direction not in DIRECTIONS:
            raise ValueError(f"The direction must be one of {', '.join(DIRECTIONS)}.")
        accuracy: Judge
        if not isinstance(self.judge, str):
            accuracy = Refitting(search.data, self.judge, self.random_state)
        elif self.judge in (*CRITERIA, *MODELS):
            accuracy = LeaveOut(search.data, self.judge if self.judge in MODELS else "lda")
        else:
            raise ValueError(f"The judge must be a classifier, or one of {(*CRITERIA, *MODELS)}.")
        judge = separation if self.judge in CRITERIA else accuracy
        if self.direction == "backward":
            subsets = search.backward(judge, self.ranking_, self.keep or 1)
            subsets = subsets[:1] if self.keep else subsets
        else:
            subsets = self._grown(search, judge, accuracy)
        return subsets, search.along(accuracy, subsets)

    def _grown(self, search: Search, judge: Judge, accuracy: Judge) -> list[Subset]:
        steps = search.forward if self.direction == "forward" else search.stepwise
        found: dict[int, Subset] = {}
        best_score, best_size = -np.inf, 0
        for subset, score in steps(judge, self.ranking_):
            if self._has_room(search, subset):
                found[len(subset)] = subset
            # Looking one size further lets a stepwise search come back with a better subset.
            elif self.direction == "forward" or not self._has_room(search, subset[:-1]):
                break
            if self.keep:
                continue
            score = score if judge is accuracy else search.along(accuracy, [subset])[0]
            if score > best_score:
                best_score, best_size = score, len(subset)
            if score == 1 or len(subset) >= best_size + PATIENCE:
                break
        return [found[size] for size in sorted(found)]
