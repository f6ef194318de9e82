"""A dataset in memory: samples, their attributes, and their measurements on each array."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

import numpy as np

from osmia.data.arrays import Channel, SensorArray
from osmia.data.attributes import as_text, natural_key
from osmia.data.measurement import Measurement
from osmia.errors import InputError
from osmia.findings import Finding, name_some

Role = Literal["sample", "blank", "reference"]


@dataclass(frozen=True, slots=True)
class Record:
    """One measurement with what is known of its sample. Readers and snapshots stream these."""

    key: str
    array: SensorArray
    measurement: Measurement
    attributes: Mapping[str, str] = field(default_factory=dict)
    time: datetime | None = None
    role: Role = "sample"


@dataclass(frozen=True)
class Block:
    """Every sample's measurement on one array; None where it was not measured there."""

    array: SensorArray
    measurements: list[Measurement | None]


@dataclass(frozen=True)
class Samples:
    """Parallel lists in natural order of key.

    `times` are all naive (the lab's clock) or all aware. `group` names the attribute that marks
    replicates, if it is known. `findings` say what was assumed while reading.
    """

    keys: list[str]
    blocks: dict[str, Block]
    attributes: dict[str, list[str | None]]
    times: list[datetime | None]
    roles: list[Role]
    group: str | None = None
    simulated: bool = False
    findings: tuple[Finding, ...] = ()

    def __len__(self) -> int:
        return len(self.keys)

    @classmethod
    def from_records(
        cls,
        records: Iterable[Record],
        *,
        group: str | None = None,
        simulated: bool = False,
        findings: Iterable[Finding] = (),
    ) -> "Samples":
        """Joins records that share a key. The first to give an attribute or a time decides it."""
        by_key: dict[str, list[Record]] = {}
        for record in records:
            by_key.setdefault(record.key, []).append(record)
        keys = sorted(by_key, key=natural_key)
        blocks: dict[str, Block] = {}
        attributes: dict[str, list[str | None]] = {}
        for row, key in enumerate(keys):
            for record in reversed(by_key[key]):
                name = record.array.name
                if name not in blocks:
                    blocks[name] = Block(record.array, [None] * len(keys))
                if blocks[name].measurements[row] is not None:
                    raise InputError(f"The sample {key} is measured twice on {name}.")
                blocks[name].measurements[row] = record.measurement
                for attribute, value in record.attributes.items():
                    if attribute not in attributes:
                        attributes[attribute] = [None] * len(keys)
                    attributes[attribute][row] = value
        return cls(
            keys=keys,
            blocks={name: blocks[name] for name in sorted(blocks, key=natural_key)},
            attributes={name: attributes[name] for name in sorted(attributes, key=natural_key)},
            times=[next((r.time for r in by_key[key] if r.time), None) for key in keys],
            roles=[by_key[key][0].role for key in keys],
            group=group,
            simulated=simulated,
            findings=tuple(findings),
        )

    @classmethod
    def from_matrix(
        cls, values: np.ndarray, *, rate_hz: float = 1.0, **attributes: Iterable[str | float]
    ) -> "Samples":
        """Wraps `[sample][channel]` or `[sample][time][channel]`; keywords are attributes."""
        values = np.asarray(values, dtype=float)
        curves = values.ndim == 3
        array = SensorArray(
            name="array",
            kind="curve" if curves else "vector",
            channels=tuple(Channel(name=str(i + 1)) for i in range(values.shape[-1])),
            rate_hz=rate_hz if curves else None,
        )
        columns = {name: [as_text(v) for v in column] for name, column in attributes.items()}
        return cls.from_records(
            Record(
                str(i + 1),
                array,
                Measurement(row, array.rate_hz),
                {name: column[i] for name, column in columns.items()},
            )
            for i, row in enumerate(values)
        )

    def records(self) -> Iterable[Record]:
        for row, key in enumerate(self.keys):
            known = {name: v for name, c in self.attributes.items() if (v := c[row]) is not None}
            for block in self.blocks.values():
                if (measurement := block.measurements[row]) is not None:
                    yield Record(
                        key, block.array, measurement, known, self.times[row], self.roles[row]
                    )

    def take(self, rows: Sequence[int] | np.ndarray) -> "Samples":
        """The samples at these positions. Measurements are shared, not copied."""
        return replace(
            self,
            keys=[self.keys[i] for i in rows],
            blocks={
                name: Block(block.array, [block.measurements[i] for i in rows])
                for name, block in self.blocks.items()
            },
            attributes={name: [c[i] for i in rows] for name, c in self.attributes.items()},
            times=[self.times[i] for i in rows],
            roles=[self.roles[i] for i in rows],
        )

    def texts(self, name: str) -> list[str | None]:
        if name not in self.attributes:
            known = name_some(self.attributes, 12) or "none"
            raise InputError(f"There is no attribute {name}. The samples have: {known}.")
        return self.attributes[name]

    def numbers(self, name: str) -> np.ndarray:
        """An attribute as numbers, NaN where it is not given."""
        numbers = np.full(len(self), np.nan)
        for row, text in enumerate(self.texts(name)):
            if text is None:
                continue
            with suppress(ValueError):
                numbers[row] = float(text)
            if not abs(numbers[row]) < 1e100:
                raise InputError(
                    f"The sample {self.keys[row]} has {name} = {text}, which is not a number. "
                    "Turn the codes into numbers when importing, or relabel the sample."
                )
        return numbers
