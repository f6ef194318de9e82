"""Whitens many neighbouring subsets of features for the price of one.

Adding a feature extends the Cholesky factor of the scatter by a row, and so the whitened table by
a column; removing one takes a column away. Every squared distance is then a running sum.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.linalg.lapack import dtrtri

Change = Literal["add", "remove", "extend"]


@dataclass(frozen=True)
class Subsets:
    """The `base` columns with each of `parts` added or removed, or extended by each in turn."""

    base: np.ndarray
    parts: Sequence[np.ndarray]
    change: Change

    @classmethod
    def only(cls, columns: np.ndarray) -> "Subsets":
        return cls(columns[:0], [columns], "extend")

    @property
    def sign(self) -> float:
        return -1.0 if self.change == "remove" else 1.0

    @property
    def widths(self) -> np.ndarray:
        return np.fromiter(map(len, self.parts), dtype=int)

    @property
    def sizes(self) -> np.ndarray:
        widths = self.widths
        return len(self.base) + (widths.cumsum() if self.change == "extend" else self.sign * widths)

    @property
    def ends(self) -> np.ndarray:
        """Where the base, then each part, ends among the whitened columns."""
        widths = self.widths
        if self.change != "extend":
            widths[:] = widths.max()
        return np.concatenate([[len(self.base)], widths]).cumsum()

    def padded(self) -> np.ndarray:
        """`[part][column]`, filled up with -1."""
        widths = self.widths
        columns = np.full((len(widths), widths.max()), -1)
        columns[np.arange(widths.max()) < widths[:, None]] = np.concatenate(self.parts)
        return columns

    def totals(self, values: np.ndarray) -> np.ndarray:
        """From `[...][whitened column]` to each subset's sum, `[...][subset]`."""
        ends = self.ends
        parts = np.add.reduceat(values, ends[:-1], axis=-1)
        parts = parts.cumsum(axis=-1) if self.change == "extend" else self.sign * parts
        return values[..., : ends[0]].sum(axis=-1, keepdims=True) + parts

    def spelled_out(self) -> list[np.ndarray]:
        if self.change == "remove":
            return [np.setdiff1d(self.base, part) for part in self.parts]
        if self.change == "add":
            return [np.concatenate([self.base, part]) for part in self.parts]
        columns = np.concatenate([self.base, *self.parts])
        return [columns[:size] for size in self.sizes]

    def in_batches(self, most_columns: int) -> list["Subsets"]:
        """The same subsets, a few at a time, to bound memory."""
        step = max(most_columns // int(self.widths.max()), 1)
        batches = []
        for start in range(0, len(self.parts), step):
            earlier = self.parts[:start] if self.change == "extend" else []
            base = np.concatenate([self.base, *earlier])
            batches.append(Subsets(base, self.parts[start : start + step], self.change))
        return batches


class Whitener:
    """Puts `rows` in the coordinates where the scatter of `residuals`, plus `ridge`, is 1."""

    def __init__(self, residuals: np.ndarray, ridge: np.ndarray, rows: np.ndarray) -> None:
        self.ridge, self.rows = ridge, rows
        self._tall = len(residuals) > residuals.shape[1]
        self._table = residuals.T @ residuals if self._tall else np.ascontiguousarray(residuals.T)

    def whiten(self, subsets: Subsets) -> tuple[np.ndarray, np.ndarray]:
        """The whitened columns that `subsets.ends` describes, and each one's share of the
        logarithm of the scatter's determinant."""
        base = subsets.base
        if subsets.change == "extend":
            base = np.concatenate([base, *subsets.parts])
        factor = np.linalg.cholesky(self._scatter(base))
        inverse = dtrtri(factor, lower=True)[0] if len(base) else factor
        whitened, logs = self.rows[:, base] @ inverse.T, 2 * np.log(factor.diagonal())
        if subsets.change == "extend":
            return whitened, logs
        parts = subsets.padded()
        if subsets.change == "add":
            overlaps = inverse @ self.products(base, parts.ravel())
            rest = self.rows[:, parts.ravel()] - whitened @ overlaps
            blocks = self._scatter(parts) - _blocks(overlaps, parts)
            # Rounding must not leave a redundant feature with less than its ridge.
            least = self.ridge[parts]
        else:
            position = np.zeros(len(self.ridge), dtype=int)
            position[base] = np.arange(len(base))
            duals = inverse[:, position[parts.ravel()]] * (parts.ravel() >= 0)
            rest = whitened @ duals
            blocks = _blocks(duals, parts) + np.eye(parts.shape[1]) * (parts < 0)[:, None]
            least = 1e-12 * blocks.diagonal(axis1=1, axis2=2)
        rest, own_logs = _whiten_blocks(rest, blocks, least)
        return np.hstack([whitened, rest]), np.concatenate([logs, subsets.sign * own_logs])

    def _scatter(self, columns: np.ndarray) -> np.ndarray:
        ridge = self.ridge[columns][..., None] * np.eye(columns.shape[-1])
        return self.products(columns, columns) + ridge

    def products(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Of the residuals' columns, `[...][first][second]`."""
        if self._tall:
            return self._table[first[..., :, None], second[..., None, :]]
        if len(first) < len(second):  # Cheaper than copying out nearly all the columns.
            return (self._table[first] @ self._table.T)[:, second]
        return self._table[first] @ self._table[second].swapaxes(-1, -2)


def _blocks(vectors: np.ndarray, parts: np.ndarray) -> np.ndarray:
    """The products of the columns of `vectors` within each part."""
    stacked = vectors.reshape(len(vectors), *parts.shape)
    return np.einsum("kpi,kpj->pij", stacked, stacked)


def _whiten_blocks(
    rows: np.ndarray, blocks: np.ndarray, least: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Cholesky's steps on all parts at once. Unlike LAPACK's, they bear a pivot rounded to zero."""
    count, width, _ = blocks.shape
    pivots, turns = np.empty((count, width)), np.tile(np.eye(width), (count, 1, 1))
    for i in range(width):
        pivots[:, i] = np.maximum(blocks[:, i, i], least[:, i])
        shares = blocks[:, None, i, i + 1 :] / pivots[:, i, None, None]
        blocks[:, :, i + 1 :] -= blocks[:, :, i, None] * shares
        turns[:, :, i + 1 :] -= turns[:, :, i, None] * shares
    if width > 1:
        stacked = rows.reshape(len(rows), count, width).swapaxes(0, 1)
        rows = (stacked @ turns).swapaxes(0, 1).reshape(len(rows), -1)
    return rows / np.sqrt(pivots.ravel()), np.log(pivots.ravel())


class Growth:
    """The Cholesky factor over single `columns`, extended a row at a time as each is taken.

    `rows` and `pivots` are what the columns taken so far leave unexplained of each column.
    """

    def __init__(self, whitener: Whitener, columns: np.ndarray) -> None:
        self.whitener, self.columns, self.ridge = whitener, columns, whitener.ridge[columns]
        self.rows = whitener.rows[:, columns]
        self.pivots = whitener.products(columns[:, None], columns[:, None]).ravel() + self.ridge
        self.factor = np.empty((0, len(columns)))

    def take(self, position: int) -> None:
        products = self.whitener.products(self.columns[position : position + 1], self.columns)
        root = np.sqrt(self.pivots[position])
        row = (products - self.factor[:, position] @ self.factor) / root
        self.rows -= self.rows[:, position, None] / root * row
        self.pivots = np.maximum(self.pivots - row[0] ** 2, self.ridge)
        self.factor = np.concatenate([self.factor, row])
