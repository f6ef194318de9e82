"""The settings of a quantification."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from osmia import limits
from osmia.analyses.supervised.spec import SupervisedSpec, named_or_spelled_out
from osmia.recipes.presets import AUTO, QUANTIFICATION_PRESETS
from osmia.recipes.recipe import QuantificationRecipe
from osmia.settings import hints

if TYPE_CHECKING:
    Choice = str | QuantificationRecipe
else:
    Choice = named_or_spelled_out(QUANTIFICATION_PRESETS, QuantificationRecipe)


def _one_or_several(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


class QuantificationSpec(SupervisedSpec):
    presets = QUANTIFICATION_PRESETS
    analysis: Literal["quantification"] = "quantification"
    target: Annotated[tuple[str, ...], BeforeValidator(_one_or_several)] = Field(
        ("concentration",),
        min_length=1,
        max_length=20,
        title="Predict",
        description="One quantity or several.",
        json_schema_extra=hints(primary=True, choose="number"),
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
        return tuple(dict.fromkeys(self.target))
