"""The feature tables of some samples, and where their columns come from."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from osmia.signals.features import Features
from osmia.signals.origins import Origins


@dataclass(frozen=True)
class Piece:
    """One `kind` of feature on one array: `values[sample][channel][value]`. Vectors have no kind.

    `sensors` has each channel's sensor, under a name that no other array uses.
    """

    array: str
    channels: list[str]
    sensors: list[str]
    kind: str
    values: np.ndarray

    def wanted_by(self, features: Features) -> np.ndarray:
        """A mask of the channels."""
        names, here = set(features.sensors), self.array in (features.arrays or [self.array])
        if not names or not here:
            return np.full(len(self.channels), here)
        pairs = zip(self.channels, self.sensors, strict=True)
        return np.array([not names.isdisjoint(pair) for pair in pairs], dtype=bool)

    def column_names(self, channel: str, sensor: str) -> list[str]:
        name = sensor if sensor == f"{self.array}: {channel}" else channel
        name = f"{name} {self.kind.replace('-', ' ')}".strip()
        count = self.values.shape[2]
        return [name] if count == 1 else [f"{name} {i + 1}" for i in range(count)]


class Tables:
    """`tables[features]` is a samples x features matrix."""

    def __init__(self, pieces: dict[Features, list[Piece]], sample_count: int) -> None:
        self.pieces, self.sample_count = pieces, sample_count
        self._origins: dict[Features, Origins] = {}

    def __getitem__(self, features: Features) -> np.ndarray:
        columns = []
        for piece, wanted in self._wanted(features):
            values = piece.values if wanted.all() else piece.values[:, wanted]
            values = values.reshape(len(values), values[0].size)
            if features.pattern:
                total = np.nansum(np.abs(values), axis=1, keepdims=True)
                values = values / np.where(total > 0, total, 1.0)
            columns.append(values)
        # A control may ask an array for clean air that it does not record.
        columns = columns or [np.zeros((self.sample_count, 1))]
        return columns[0] if len(columns) == 1 else np.hstack(columns)

    def origins(self, features: Features) -> Origins:
        if features not in self._origins:
            columns = [
                (piece.array, sensor, name)
                for piece, wanted in self._wanted(features)
                for channel, sensor in compress(
                    zip(piece.channels, piece.sensors, strict=True), wanted
                )
                for name in piece.column_names(channel, sensor)
            ]
            self._origins[features] = Origins(*np.array(columns or [("", "", "")]).T)
        return self._origins[features]

    def of_rows(self, rows: np.ndarray) -> "Tables":
        return _Rows(self, rows)

    def _wanted(self, features: Features) -> list[tuple[Piece, np.ndarray]]:
        masks = ((piece, piece.wanted_by(features)) for piece in self.pieces[measured(features)])
        return [(piece, wanted) for piece, wanted in masks if wanted.any()]


class _Rows(Tables):
    """Some rows of each table, cut out once for all the inner folds."""

    def __init__(self, whole: Tables, rows: np.ndarray) -> None:
        self.whole, self.rows = whole, rows
        self._tables: dict[Features, np.ndarray] = {}

    def __getitem__(self, features: Features) -> np.ndarray:
        if features not in self._tables:
            self._tables[features] = self.whole[features][self.rows]
        return self._tables[features]

    def origins(self, features: Features) -> Origins:
        return self.whole.origins(features)


def measured(features: Features) -> Features:
    """Without the settings that only pick from a table or rescale it."""
    blank = ("blank",) if "blank" in features.corrections else ()
    return features.but(pattern=False, sensors=(), arrays=(), corrections=blank)
