"""The settings of a feature selection."""

from typing import Literal

from pydantic import Field

from osmia.analyses.supervised.selecting import SelectingSpec
from osmia.recipes.selectors import AnySelection, PercentileSelection


class SelectionSpec(SelectingSpec):
    analysis: Literal["selection"] = "selection"
    selector: AnySelection = Field(PercentileSelection(), title="Search")
    tolerance: float = Field(
        2,
        ge=0,
        le=50,
        title="Accuracy to spare (percentage points)",
        description="A smaller array is sufficient if it loses no more than this.",
    )

    @property
    def percentile_pair(self) -> list[PercentileSelection]:
        """With the bounded and the unbounded criterion, and otherwise like the selector."""
        own = self.selector
        if not isinstance(own, PercentileSelection):
            own = PercentileSelection(whole_sensors=own.whole_sensors, keep=own.keep, rule=own.rule)
        return [own.model_copy(update={"criterion": name}) for name in ("bounded", "unbounded")]

    @property
    def searches(self) -> list[AnySelection]:
        """The selector, then those that it is shown beside."""
        return list(dict.fromkeys([self.selector, *self.percentile_pair]))
