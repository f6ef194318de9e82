"""The settings of a fusion."""

from typing import Literal

from pydantic import Field

from osmia.analyses.supervised.selecting import SelectingSpec
from osmia.fusion.decisions import RULES
from osmia.recipes.selectors import AnySelection, PercentileSelection
from osmia.settings import hints

Level = Literal["low", "intermediate", "components", "high"]
LEVELS: dict[Level, str] = {
    "low": "Low level",
    "intermediate": "Intermediate, by selection",
    "components": "Intermediate, by PCA",
    "high": "High level",
}


class FusionSpec(SelectingSpec):
    analysis: Literal["fusion"] = "fusion"
    levels: tuple[Level, ...] = Field(
        tuple(LEVELS),
        min_length=1,
        max_length=len(LEVELS),
        title="Levels of fusion",
        description="Low joins the features, then selects. Intermediate reduces each array, then "
        "joins. High combines the answers of a model for each.",
        json_schema_extra=hints(primary=True, choices={str(k): v for k, v in LEVELS.items()}),
    )
    # A band that is too narrow for one instrument alone would pass for a gain from fusion.
    selector: AnySelection = Field(PercentileSelection(top_percent=(33.3, 100)), title="Search")
    components: int = Field(5, ge=1, le=1_000, title="Principal components of each array, at most")
    rule: Literal["product", "mean", "vote"] = Field(
        "product", title="Combine answers by", json_schema_extra=hints(choices=RULES)
    )
