"""Sorts samples into dilution series, such as one a gas, each with its blanks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from osmia import limits
from osmia.data import Samples, natural_key
from osmia.errors import InputError
from osmia.findings import name_some

_GAS = re.compile(r"(^|[^a-z])(gas|compound|analyte|substance|voc|vapou?r|odou?r)($|[^a-z])", re.I)


@dataclass(frozen=True)
class Series:
    name: str
    rows: np.ndarray


def concentrations(samples: Samples, target: str) -> np.ndarray:
    """0 for a blank, NaN where it is not given."""
    blank = np.array(samples.roles) == "blank"
    amounts = np.zeros(len(samples))
    amounts[~blank] = samples.take(np.flatnonzero(~blank)).numbers(target)
    if (amounts < 0).any():
        key = samples.keys[int(np.argmax(amounts < 0))]
        raise InputError(
            f"The sample {key} has a negative {target}. If that is a code for unknown, name it "
            "as missing when importing; if it is a logarithm, give the concentration itself.",
            field="target",
        )
    return amounts


def suggest_gas(samples: Samples, target: str, amounts: np.ndarray) -> list[str]:
    """The attribute that names the gas, if there are several: one curve for all would be wrong."""
    standards = np.flatnonzero(amounts > 0)
    for name in [*filter(_GAS.search, samples.attributes), "label"]:
        values = samples.attributes.get(name)
        if values and name != target:
            gases = {values[row] for row in standards}
            diluted = {(values[row], amounts[row]) for row in standards}
            if 1 < len(gases) <= len(diluted) / 2:
                return [name]
    return []


def split_series(samples: Samples, amounts: np.ndarray, by: Sequence[str]) -> list[Series]:
    """A blank serves every series that it does not contradict, so "air" serves all gases."""
    columns = [samples.texts(name) for name in by]
    members: dict[tuple[str | None, ...], list[int]] = {}
    for row in np.flatnonzero(amounts > 0).tolist():
        members.setdefault(tuple(column[row] for column in columns), []).append(row)
    if len(members) > limits.CLASSES:
        raise InputError(
            f"{name_some(by)} would make {len(members):,} separate curves for each sensor; the "
            f"most is {limits.CLASSES}. Choose the attribute that names the gas.",
            field="by",
        )
    in_use = [set(values) - {None} for values in zip(*members, strict=True)]
    blanks = np.flatnonzero(amounts == 0).tolist()

    def serves(blank: int, values: tuple[str | None, ...]) -> bool:
        return all(
            column[blank] == value or column[blank] not in used
            for column, value, used in zip(columns, values, in_use, strict=True)
        )

    series = [
        Series(
            ", ".join(value or "not given" for value in values),
            np.array(rows + [blank for blank in blanks if serves(blank, values)]),
        )
        for values, rows in members.items()
    ]
    return sorted(series, key=lambda one: natural_key(one.name))
