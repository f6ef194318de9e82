"""A recipe: features, steps and a model. A contender: the recipes that inner folds choose from."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator

from osmia.fusion.decisions import RULES
from osmia.recipes.classifiers import SVM, Classifier
from osmia.recipes.learner import Learner
from osmia.recipes.regressors import PLS, Regressor
from osmia.recipes.steps import DiscriminantAxes, Standardise, Step
from osmia.settings import Settings, hints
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

    @property
    def decision_rule(self) -> str | None:
        """How the arrays' answers are combined, if each gets a model of its own."""
        return None

    def with_features(self, **changes: Any) -> Self:
        return self.model_copy(update={"features": self.features.but(**changes)})

    def on_array(self, name: str) -> Self:
        """Nameless, so that it shares its fits with whatever else asks for the same."""
        return self.with_features(arrays=(name,)).model_copy(update={"name": ""})


class ClassificationRecipe(Recipe):
    model_config = ConfigDict(title="Spell out the steps")
    model: Classifier = Field(SVM(), title="Classifier")
    decisions: Literal["product", "mean", "vote"] | None = Field(
        None,
        title="A model for each array, combined by",
        description="Empty: one model of all their features.",
        json_schema_extra=hints(choices=RULES),
    )

    @property
    def decision_rule(self) -> str | None:
        return self.decisions

    def on_array(self, name: str) -> Self:
        return super().on_array(name).model_copy(update={"decisions": None})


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
