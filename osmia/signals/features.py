"""What a recipe takes from each measurement."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from osmia.findings import name_some
from osmia.settings import Settings, hints
from osmia.signals.kinds import KINDS

Baseline = Literal["difference", "ratio", "fraction", "log-ratio", "automatic", "level", "none"]
BASELINES = {
    "difference": "difference from the baseline",
    "ratio": "ratio to the baseline",
    "fraction": "fractional change from the baseline",
    "log-ratio": "log ratio to the baseline",
    "automatic": "log ratio to clean air (the difference, for channels that reach zero)",
    "level": "absolute level (its logarithm, for positive channels)",
    "none": "readings as measured",
}
Source = Literal["sensors", "clean-air", "ambient", "gaps"]
Correction = Literal["blank", "ambient"]
CORRECTIONS = {
    "blank": "Subtract the nearest blank",
    "ambient": "Compensate for temperature and humidity",
}


def _known_kind(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"Choose among {name_some(KINDS, len(KINDS))}.")
    return kind


class TimeWindow(Settings):
    """Seconds from the start of the recording. Also written `[start, end]`."""

    start_s: float = Field(0, ge=0, title="From (s)")
    end_s: float | None = Field(None, gt=0, title="To (s)", description="Empty: the end.")

    @model_validator(mode="before")
    @classmethod
    def _from_pair(cls, given: Any) -> Any:
        if isinstance(given, list | tuple) and len(given) == 2:
            return {"start_s": given[0], "end_s": given[1]}
        return given

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.end_s is not None and self.end_s <= self.start_s:
            raise ValueError("A window must end after it starts.")
        return self

    def __str__(self) -> str:
        if self.end_s is None:
            return f"from {self.start_s:g} s" if self.start_s else "the whole recording"
        return f"{self.start_s:.4g}–{self.end_s:.4g} s"


class Features(Settings):
    """Vectors are their own features; the first four settings do not touch them."""

    baseline: Baseline = Field(
        "difference", title="Baseline correction", json_schema_extra=hints(choices=BASELINES)
    )
    window: TimeWindow = Field(TimeWindow(), title="Window")
    kinds: tuple[Annotated[str, AfterValidator(_known_kind)], ...] = Field(
        ("integral", "extreme", "difference"),
        min_length=1,
        max_length=len(KINDS),
        title="Features of each sensor",
        json_schema_extra=hints(choices={name: kind.title for name, kind in KINDS.items()}),
    )
    segments: int = Field(
        10, ge=1, le=100, title="Segments", description="For segment means and slopes."
    )
    pattern: bool = Field(
        False,
        title="Normalise the pattern",
        description="Divide by the whole array's response, which removes most of the strength.",
    )
    corrections: tuple[Correction, ...] = Field(
        (), max_length=2, title="Corrections", json_schema_extra=hints(choices=CORRECTIONS)
    )
    sensors: tuple[str, ...] = Field(
        (), title="Only these sensors", description="By name. Empty: all of them."
    )
    arrays: tuple[str, ...] = Field(
        (),
        title="Only these arrays",
        description="Empty: all of them.",
        json_schema_extra=hints(choose="array"),
    )
    per_sensor: int = Field(
        1,
        ge=1,
        le=1_000,
        title="Columns from each sensor",
        description="For a table of ready-made features, where neighbours come from one sensor.",
    )
    # Controls look at everything but the odor.
    source: SkipJsonSchema[Source] = Field("sensors", exclude=True)

    def but(self, **changes: Any) -> "Features":
        return self.model_copy(update=changes)
