"""A whole dataset as one zip, to move it between servers or analyse it without one.

`osmia-dataset.json` holds the `Header`. `records.jsonl` has a line for each measurement, with what
is known of its sample, and `measurements.bin` has their stored forms, in the same order.
"""

import posixpath
import struct
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import IO, TypeVar

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from osmia import limits
from osmia.data import AttributeType, Measurement, Record, Role, SensorArray
from osmia.errors import InputError
from osmia.findings import Finding
from osmia.zip_stream import stream_zip

FORMAT = 1
HEADER, RECORDS, MEASUREMENTS = "osmia-dataset.json", "records.jsonl", "measurements.bin"
_LONGEST_TEXT = 2**25

Opener = Callable[[], IO[bytes]]
Parsed = TypeVar("Parsed", bound=BaseModel)


class _Versioned(BaseModel):
    format: int = FORMAT


class Header(_Versioned):
    name: str
    description: str = ""
    arrays: tuple[SensorArray, ...]
    attributes: dict[str, AttributeType] = {}
    group: str | None = None
    simulated: bool = False
    findings: tuple[Finding, ...] = ()


class _Line(BaseModel):
    key: str = Field(min_length=1)
    array: int = Field(ge=0)
    size: int = Field(gt=0, le=limits.UNPACKED_BYTES)
    attributes: dict[str, str] = {}
    time: datetime | None = None
    role: Role = "sample"
    excluded: bool = False


def write_archive(header: Header, entries: Iterable[tuple[Record, bool]]) -> Iterator[bytes]:
    """The zip, piece by piece, from records and whether each one's sample is excluded."""
    position = {array.name: i for i, array in enumerate(header.arrays)}

    def measurements(lines: IO[bytes]) -> Iterator[bytes]:
        for record, excluded in entries:
            stored = record.measurement.to_bytes()
            line = _Line(
                key=record.key,
                array=position[record.array.name],
                size=len(stored),
                attributes=dict(record.attributes),
                time=record.time,
                role=record.role,
                excluded=excluded,
            )
            lines.write(line.model_dump_json(exclude_defaults=True).encode() + b"\n")
            yield stored
        lines.seek(0)

    with tempfile.TemporaryFile() as lines:
        described = [header.model_dump_json(indent=2).encode()]
        members = {HEADER: described, MEASUREMENTS: measurements(lines), RECORDS: lines}
        yield from stream_zip(members.items())


@dataclass(frozen=True)
class Archive:
    header: Header
    open_records: Opener
    open_measurements: Opener

    @classmethod
    def find(cls, files: Mapping[str, Opener]) -> "Archive | None":
        """The exported dataset that these unpacked files are, if they are one."""
        headers = [path for path in files if posixpath.basename(path) == HEADER]
        if not headers:
            return None
        folder = headers[0].removesuffix(HEADER)
        own = [folder + name for name in (HEADER, RECORDS, MEASUREMENTS)]
        if missing := [path for path in own if path not in files]:
            raise InputError(f"The exported dataset lacks {missing[0]}. Export it again.")
        others = (path for path in files if path not in own)
        if other := next((p for p in others if not posixpath.basename(p).startswith(".")), None):
            raise InputError(
                f"An exported dataset is imported by itself, but it came with {other}. "
                "Add the other files afterwards."
            )
        with files[own[0]]() as file:
            text = file.read(_LONGEST_TEXT)
        if (version := _parse(_Versioned, text, HEADER).format) > FORMAT:
            raise InputError(
                f"A newer Osmia exported this dataset, in format {version}. Upgrade to read it."
            )
        return cls(_parse(Header, text, HEADER), files[own[1]], files[own[2]])

    def records(self) -> Iterator[Record]:
        """What an analysis sees: the excluded samples are left out."""
        return (record for record, excluded in self.entries() if not excluded)

    def entries(self) -> Iterator[tuple[Record, bool]]:
        """Every record, and whether its sample is excluded."""
        with self.open_records() as lines, self.open_measurements() as stored:
            for number, text in enumerate(iter(lambda: lines.readline(_LONGEST_TEXT), b""), 1):
                place = f"{RECORDS}, line {number}"
                line = _parse(_Line, text, place)
                try:
                    array = self.header.arrays[line.array]
                    measurement = _measurement(stored.read(line.size), array)
                except (IndexError, ValueError, struct.error) as error:
                    raise _damaged(place, f"the measurement of {line.key} is unreadable") from error
                record = Record(line.key, array, measurement, line.attributes, line.time, line.role)
                yield record, line.excluded
            if stored.read(1):
                raise _damaged(RECORDS, "it lists fewer measurements than there are")


def _measurement(stored: bytes, array: SensorArray) -> Measurement:
    """`from_bytes` trusts the database; an archive comes from outside."""
    found = Measurement.from_bytes(stored)
    values, seconds = found.values, found.seconds
    if not (
        found.to_bytes() == stored
        and found.kind == array.kind
        and values.shape[-1] == len(array.channels)
        and len(seconds) == len(values) <= limits.READINGS
        and not np.isinf(values).any()
        and np.isfinite(seconds).all()
        and (np.diff(seconds) >= 0).all()
        and (found.rate_hz is None or 0 < found.rate_hz < np.inf)
        and (found.baseline_s is None or 0 <= found.baseline_s < np.inf)
    ):
        raise ValueError("The measurement does not fit its array.")
    return found


def _parse(model: type[Parsed], text: bytes, place: str) -> Parsed:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise _damaged(place, str(InputError.from_validation(error))) from error


def _damaged(place: str, reason: str) -> InputError:
    return InputError(f"The exported dataset is damaged ({place}: {reason}). Export it again.")
