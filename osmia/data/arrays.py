"""The definition of a sensor array: its channels and the shape of one measurement."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from osmia import limits
from osmia.errors import InputError
from osmia.findings import name_some
from osmia.settings import Settings, hints

Kind = Literal["vector", "curve"]
_KINDS = {"vector": "One reading of each channel", "curve": "Readings over time"}


class Channel(Settings):
    name: str = Field(min_length=1, max_length=200)
    unit: str = Field("", max_length=40)
    role: Literal["sensor", "ambient"] = "sensor"
    target: str = Field("", max_length=200, title="Made for")
    low: float | None = Field(None, title="Lowest valid")
    high: float | None = Field(None, title="Highest valid")

    @model_validator(mode="after")
    def _range_runs_upward(self) -> Self:
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise ValueError(f"The valid range of {self.name} must run from low to high.")
        return self


class Phase(Settings):
    name: str = Field(min_length=1, max_length=200)
    start_s: float = Field(ge=0, title="From (s)")
    end_s: float = Field(title="To (s)")

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.end_s <= self.start_s:
            raise ValueError(f"The phase {self.name} must end after it starts.")
        return self


class SensorArray(Settings):
    name: str = Field(min_length=1, max_length=200)
    instrument: Literal["nose", "tongue"] = "nose"
    kind: Kind = Field(title="One measurement is", json_schema_extra=hints(choices=_KINDS))
    channels: tuple[Channel, ...] = Field(min_length=1, max_length=limits.CHANNELS)
    rate_hz: float | None = Field(None, gt=0, title="Readings a second (Hz)")
    baseline_s: float | None = Field(
        None,
        ge=0,
        title="Clean air (s)",
        description="Seconds of clean air at the start. Empty: the first reading. 0: none.",
    )
    phases: tuple[Phase, ...] = ()

    @model_validator(mode="after")
    def _channels_are_usable(self) -> Self:
        if twice := _repeated(self.names):
            raise ValueError(f"Each channel needs its own name; {name_some(twice)} is repeated.")
        if not self.sensors:
            raise ValueError("At least one channel must be a sensor.")
        return self

    @property
    def names(self) -> list[str]:
        return [channel.name for channel in self.channels]

    @property
    def sensors(self) -> list[int]:
        """Positions of the channels that respond to the sample."""
        return [i for i, channel in enumerate(self.channels) if channel.role == "sensor"]

    @property
    def ambient(self) -> list[int]:
        """Positions of the channels that watch the room."""
        return [i for i, channel in enumerate(self.channels) if channel.role == "ambient"]

    def column_order(self, names: Sequence[str]) -> list[int]:
        """Where each channel stands among `names`, which must be exactly this array's."""
        position = {name: i for i, name in enumerate(names)}
        own = set(self.names)
        faults = [
            f"{fault} {name_some(found)}"
            for fault, found in (
                ("lacks", [name for name in self.names if name not in position]),
                ("has the unknown", [name for name in position if name not in own]),
                ("repeats", _repeated(names)),
            )
            if found
        ]
        if faults:
            raise InputError(
                f"The recording does not fit the array {self.name}: it {'; it '.join(faults)}.",
                field="channels",
            )
        return [position[name] for name in self.names]


def _repeated(names: Sequence[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
