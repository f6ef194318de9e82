"""A posted measurement, read strictly."""

import io
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema

from apps.arrays.definitions import parse_definition
from apps.datasets.editing import parse_time
from apps.errors import TooLarge
from osmia import limits
from osmia.data import Kind, Measurement, Record, Role, SensorArray, as_text
from osmia.errors import InputError
from osmia.findings import name_some
from osmia.readers import Layout, Reading, Source
from osmia.readers.vocabulary import meaning

_LONGEST_CURVE_S = 1e9
_CELL_TYPES = {float, int, type(None)}
_NUMBERS = {"type": "array", "items": {"type": ["number", "null"]}}
_VECTOR_OR_CURVE = {"anyOf": [_NUMBERS, {"type": "array", "items": _NUMBERS}]}


def _spelt(value: Any) -> Any:
    return as_text(value) if isinstance(value, int | float) else value


Text = Annotated[str, BeforeValidator(_spelt, json_schema_input_type=str | float | bool)]


class Labels(BaseModel):
    """What is said about a measurement: in the body for JSON, in the query for CSV."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    sample: Text = Field("", description="The sample's key. Left out, one is derived.")
    attributes: dict[str, Text | None] = {}
    time: str | None = Field(None, description="When it was measured, in ISO 8601.")
    role: Role = "sample"
    array: int | None = Field(None, description="Needed only to add a second array to a dataset.")
    rate_hz: float | None = Field(None, ge=1e-9, le=1e9, description="By default, the array's.")
    baseline_s: float | None = Field(None, ge=0, description="Seconds of clean air at the start.")
    allow_missing: bool = Field(False, description="Take null, or an empty cell, as no reading.")

    @classmethod
    def parse(cls, given: Any, *, strict: bool) -> Self:
        try:
            return cls.model_validate(given, strict=strict)
        except ValidationError as error:
            raise InputError.from_validation(error) from None

    def record(self, channels: list[str], values: np.ndarray, times: np.ndarray | None) -> Record:
        is_curve = values.ndim == 2
        rate = self.rate_hz if is_curve else None
        array = _array("curve" if is_curve else "vector", tuple(channels), rate)
        _check_gaps(values, channels, self.allow_missing)
        return Record(
            key=self.sample.strip(),
            array=array,
            measurement=Measurement(values, rate, times, self.baseline_s if is_curve else None),
            attributes={name: value for name, value in self.attributes.items() if value},
            time=parse_time(self.time) if self.time else None,
            role=self.role,
        )


class Recording(Labels):
    channels: list[str] = Field(min_length=1, max_length=limits.CHANNELS)
    values: Annotated[Any, WithJsonSchema(_VECTOR_OR_CURVE)] = Field(
        description="`[channel]` for a vector, `[time][channel]` for a curve."
    )
    times: Annotated[Any, WithJsonSchema(_NUMBERS)] = Field(
        None, description="The seconds of each reading, if they are uneven."
    )


def read_json(body: Any) -> tuple[Labels, Record]:
    given = Recording.parse(body, strict=True)
    values = _values(given.values, given.channels)
    times = None if given.times is None else _times(given.times, values)
    return given, given.record(given.channels, values, times)


def read_csv(body: bytes, query: dict[str, Any]) -> tuple[Labels, Record]:
    """Read as an imported file is, but the first problem refuses all of it."""
    given = Labels.parse(query, strict=False)
    is_curve = given.rate_hz or body.strip().count(b"\n") > 1
    layout = Layout.parse({"kind": "curve" if is_curve else "vector", "rate_hz": given.rate_hz})
    reading = Reading([Source("measurement.csv", len(body), lambda: io.BytesIO(body))], layout)
    records = list(reading)
    if reading.problems:
        problem = reading.problems[0]
        raise InputError(f"Line {problem.line or 1}: {problem.message} So nothing was stored.")
    if left_out := reading.layout.ignore:
        raise InputError(f"There is something other than readings in {name_some(left_out)}.")
    if len(records) != 1:
        raise InputError("Post one measurement at a time, under a header. Tables are imports.")
    read = records[0]
    given.attributes = {**read.attributes, **given.attributes}
    given.sample = given.sample or (read.key if reading.keys_given else "")
    given.time = given.time or (read.time.isoformat() if read.time else None)
    return given, given.record(read.array.names, read.measurement.values, read.measurement.times)


@lru_cache(maxsize=32)
def _array(kind: Kind, names: tuple[str, ...], rate_hz: float | None) -> SensorArray:
    """What a first upload defines. As in files, a name such as humidity means ambient."""
    room = {name for name in names if meaning(name) == "ambient"}
    ambient = room if room != set(names) else set()
    channels = [{"name": n, "role": "ambient" if n in ambient else "sensor"} for n in names]
    return parse_definition({"name": "-", "kind": kind, "channels": channels, "rate_hz": rate_hz})


def _values(given: Any, channels: list[str]) -> np.ndarray:
    if not isinstance(given, list) or not given:
        raise InputError("values: Send a list of numbers, or a list of such lists.", field="values")
    if len(given) > limits.READINGS:
        raise TooLarge(f"values: A curve may have {limits.READINGS:,} readings.", field="values")
    is_curve = isinstance(given[0], list)
    rows = given if is_curve else [given]
    # NumPy would quietly take "1.5" and true for numbers. Sets of types cost far less than a loop.
    if not (
        set(map(type, rows)) == {list}
        and set(map(len, rows)) == {len(channels)}
        and set(map(type, chain.from_iterable(rows))) <= _CELL_TYPES
    ):
        raise InputError(f"values: {next(_faults(rows, channels))}", field="values")
    values = np.array(list(chain.from_iterable(rows)), dtype=float)
    return values.reshape(len(rows), -1) if is_curve else values


def _faults(rows: list[Any], channels: list[str]) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != len(channels):
            yield f"Reading {number} must be a list of {len(channels)} numbers, one a channel."
        for name, cell in zip(channels, row, strict=True):
            if type(cell) not in _CELL_TYPES:
                yield f"Reading {number} has something other than a number for {name}."


def _check_gaps(values: np.ndarray, channels: list[str], allowed: bool) -> None:
    gaps = ~np.isfinite(np.atleast_2d(values))
    if gaps.all():
        raise InputError("values: There is not one number in it.", field="values")
    if gaps.any() and not allowed:
        row, column = np.argwhere(gaps)[0]
        raise InputError(
            f"values: Reading {row + 1} has no number for {channels[column]}. "
            "If that reading is missing, set allow_missing to true.",
            field="values",
        )


def _times(given: Any, values: np.ndarray) -> np.ndarray:
    fits = values.ndim == 2 and isinstance(given, list) and len(given) == len(values)
    if not (fits and set(map(type, given)) <= {float, int} and given == sorted(given)):
        message = "times: Give the seconds of each reading of the curve, never falling."
        raise InputError(message, field="times")
    if given[-1] - given[0] > _LONGEST_CURVE_S:
        raise InputError("times: They span years. Give them in seconds.", field="times")
    return np.array(given, dtype=float) - given[0]
