"""A recipe: features, steps and a model. A contender: the recipes that inner folds choose from."""

from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import ConfigDict, Field, field_validator

from osmia.recipes.classifiers import SVM, Classifier
from osmia.recipes.learner import Learner
from osmia.recipes.regressors import PLS, Regressor
from osmia.recipes.steps import DiscriminantAxes, Standardise, Step
from osmia.settings import Settings
from osmia.signals.features import Features


class Recipe(Settings):
    name: str = Field("", max_length=100, title="Name")
    features: Features = Field(Features(), title="Features")
    steps: tuple[Step, ...] = Field((Standardise(),), max_length=8, title="Steps")
    model: Learner

    @property
    def title(self) -> str:
        return self.name or str(self.model.model_config["title"])

    @property
    def learns_logarithm(self) -> bool:
        return False

    def with_features(self, **changes: Any) -> Self:
        return self.model_copy(update={"features": self.features.but(**changes)})


class ClassificationRecipe(Recipe):
    model_config = ConfigDict(title="Spell out the steps")
    model: Classifier = Field(SVM(), title="Classifier")


class QuantificationRecipe(Recipe):
    model_config = ConfigDict(title="Spell out the steps")
    model: Regressor = Field(PLS(), title="Model")
    log_target: bool = Field(
        False,
        title="Learn the target's logarithm",
        description="Suits sensors that follow a power law. Zeros are allowed.",
    )

    @property
    def learns_logarithm(self) -> bool:
        return self.log_target

    @field_validator("steps")
    @classmethod
    def _needs_no_classes(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        if any(isinstance(step, DiscriminantAxes) for step in steps):
            raise ValueError("LDA needs classes. Use PCA, or PLS as the model.")
        return steps


@dataclass(frozen=True)
class Contender:
    """What gets one score. Inner folds tune each recipe, then keep the best one or, if `blend`,
    a weighted blend of several."""

    name: str
    recipes: tuple[Recipe, ...]
    blend: bool = False

    def with_features(self, **changes: Any) -> "Contender":
        return replace(self, recipes=tuple(r.with_features(**changes) for r in self.recipes))
