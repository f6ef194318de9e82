"""The settings of a classification."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from osmia import limits
from osmia.analyses.supervised.spec import SupervisedSpec, named_or_spelled_out
from osmia.recipes.presets import AUTO, CLASSIFICATION_PRESETS
from osmia.recipes.recipe import ClassificationRecipe
from osmia.settings import hints

if TYPE_CHECKING:
    Choice = str | ClassificationRecipe
else:
    Choice = named_or_spelled_out(CLASSIFICATION_PRESETS, ClassificationRecipe)


class ClassificationSpec(SupervisedSpec):
    presets = CLASSIFICATION_PRESETS
    analysis: Literal["classification"] = "classification"
    target: str = Field(
        "label", title="Tell apart", json_schema_extra=hints(primary=True, choose="attribute")
    )
    recipe: Choice = Field(AUTO, title="Recipe", json_schema_extra=hints(primary=True))
    compare: tuple[Choice, ...] = Field(
        (),
        max_length=limits.RECIPES,
        title="Compare with",
        description="Scored on the same folds, beside the recipe above.",
    )

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target,)
