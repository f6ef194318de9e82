"""The steps that choose features. Like every step, they see the training samples only."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import ConfigDict, Field, field_validator

from osmia.findings import counted, name_some
from osmia.recipes.classifiers import SVM, Classifier
from osmia.recipes.learner import Positives
from osmia.selection import PercentileForwardSelector, RecursiveEliminator, SequentialSelector
from osmia.selection.selector import Selector
from osmia.settings import Settings, hints
from osmia.signals.origins import Origins

_CRITERIA = {
    "bounded": "bounded Mahalanobis distance",
    "unbounded": "unbounded Mahalanobis distance",
}
_MODELS = {"lda": "leave-one-out LDA", "qda": "leave-one-out QDA"}
_JUDGES = {**_MODELS, **_CRITERIA, "wilks": "Wilks' lambda", "classifier": "a classifier"}
_RULES = {
    "best": "the smallest subset with the best accuracy",
    "one-standard-error": "the smallest subset within one standard error of the best",
}
_ORDERS = {"criterion": "whichever raises the criterion most", "rank": "the next in the ranking"}
_ELIMINATORS = {"forest": "a random forest", "svm": "a linear SVM"}
_MOST_SLICES = 8
_GROUPS_A_SLICE = 5


class Selection(Settings):
    whole_sensors: bool = Field(
        False, title="Choose whole sensors", description="All of a sensor's features, or none."
    )
    keep: int | None = Field(
        None, ge=1, le=500, title="How many to keep", description="Empty: as many as help."
    )
    rule: Literal["best", "one-standard-error"] = Field(
        "best", title="Otherwise keep", json_schema_extra=hints(choices=_RULES)
    )

    def fit(
        self, X: np.ndarray, y: np.ndarray, groups: np.ndarray, origins: Origins | None, seed: int
    ) -> Selector:
        """`origins` is None once an earlier step has mixed the columns."""
        selector = self._selector(X.shape, origins, seed)
        selector.keep, selector.rule = self.keep, self.rule
        selector.sensors = origins.sensors if origins and self.whole_sensors else None
        return selector.fit(X, y if y.dtype.kind == "i" else _sliced(y, groups), groups)

    def of_all_sensors(self) -> "Selection":
        """The same search, to put every sensor in order."""
        return self.model_copy(update={"whole_sensors": True, "keep": None})

    @property
    def title(self) -> str:
        return str(self.model_config["title"])

    def _selector(self, shape: tuple[int, ...], origins: Origins | None, seed: int) -> Selector:
        raise NotImplementedError

    def _kept(self) -> str:
        unit = "whole sensor" if self.whole_sensors else "feature"
        kept = counted(self.keep, unit) if self.keep else _RULES[self.rule]
        return f"keeping {kept}" + ", of whole sensors" * (self.whole_sensors and not self.keep)


class PercentileSelection(Selection):
    model_config = ConfigDict(title="Percentile forward selection")
    step: Literal["percentile"] = "percentile"
    criterion: Literal["bounded", "unbounded"] = Field(
        "bounded",
        title="Criterion",
        description="Bounded keeps one far class from outweighing the close ones.",
        json_schema_extra=hints(choices=_CRITERIA),
    )
    top_percent: Positives = Field(
        (33.3,),
        title="Candidates (top % of each array)",
        description="Of several, the one that does best in the training samples is used.",
    )
    order: Literal["criterion", "rank"] = Field(
        "criterion", title="Add next", json_schema_extra=hints(choices=_ORDERS)
    )
    judge: Literal["lda", "qda"] = Field(
        "lda", title="Accuracy by", json_schema_extra=hints(choices=_MODELS)
    )

    @field_validator("top_percent")
    @classmethod
    def _within_the_ranking(cls, percents: tuple[float, ...]) -> tuple[float, ...]:
        if max(percents) > 100:
            raise ValueError("A band holds at most 100 % of the features.")
        return percents

    def of_all_sensors(self) -> Selection:
        return super().of_all_sensors().model_copy(update={"top_percent": (100.0,)})

    @property
    def title(self) -> str:
        return f"Percentile selection, {self.criterion}"

    def _selector(self, shape: tuple[int, ...], origins: Origins | None, seed: int) -> Selector:
        return PercentileForwardSelector(
            self.criterion,
            band=[percent / 100 for percent in self.top_percent],
            order=self.order,
            model=self.judge,
            arrays=origins.arrays if origins else None,
        )

    def __str__(self) -> str:
        bands = name_some(f"{percent:g}" for percent in self.top_percent).replace(" and ", " or ")
        return (
            f"percentile forward selection (the top {bands} % by {_CRITERIA[self.criterion]}, "
            f"judged by {_MODELS[self.judge]}, {self._kept()})"
        )


class SequentialSelection(Selection):
    model_config = ConfigDict(title="Forward, backward or stepwise search")
    step: Literal["sequential"] = "sequential"
    direction: Literal["forward", "backward", "stepwise"] = Field("forward", title="Direction")
    judge: Literal["lda", "qda", "bounded", "unbounded", "wilks", "classifier"] = Field(
        "lda",
        title="Judged by",
        description="A classifier is refitted for every subset, which takes far longer.",
        json_schema_extra=hints(choices=_JUDGES),
    )
    classifier: Classifier = Field(
        SVM(), title="Judging classifier", json_schema_extra=hints(when={"judge": ["classifier"]})
    )

    @property
    def title(self) -> str:
        return f"{self.direction.capitalize()} search"

    def _selector(self, shape: tuple[int, ...], origins: Origins | None, seed: int) -> Selector:
        judge: Any = self.judge
        if judge == "classifier":
            middle = {name: tried[len(tried) // 2] for name, tried in self.classifier.grid.items()}
            judge = self.classifier.build(middle, (max(shape[0] // 2, 1), 1), seed)
        return SequentialSelector(judge, direction=self.direction, random_state=seed)

    def __str__(self) -> str:
        judge = self.classifier.phrase if self.judge == "classifier" else _JUDGES[self.judge]
        return f"{self.direction} selection (judged by {judge}, {self._kept()})"


class Elimination(Selection):
    model_config = ConfigDict(title="Recursive elimination")
    step: Literal["elimination"] = "elimination"
    by: Literal["forest", "svm"] = Field(
        "forest", title="Weighed by", json_schema_extra=hints(choices=_ELIMINATORS)
    )

    def _selector(self, shape: tuple[int, ...], origins: Origins | None, seed: int) -> Selector:
        return RecursiveEliminator(self.by, random_state=seed)

    def __str__(self) -> str:
        return f"recursive elimination (by {_ELIMINATORS[self.by]}, {self._kept()})"


AnySelection = Annotated[
    PercentileSelection | SequentialSelection | Elimination, Field(discriminator="step")
]


def _sliced(quantity: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Ranges of a quantity serve as classes, as in sliced inverse regression (Li 1991)."""
    levels, level = np.unique(quantity, return_inverse=True)
    count = np.clip(len(np.unique(groups)) // _GROUPS_A_SLICE, 2, _MOST_SLICES)
    return level * min(count, len(levels)) // len(levels)
