"""The order in which to measure a study, so that neither day nor drift can pass for a class."""

from collections import Counter
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, StringConstraints, model_validator

from osmia import limits
from osmia.findings import counted
from osmia.settings import Settings, hints

BLANK = "blank"
COLUMNS = ("sample", "day", "position", "label", "specimen", "replicate", "role")

ClassName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Turn = tuple[str, str | None, int | None, str]


class RunOrder(Settings):
    classes: tuple[ClassName, ...] = Field(
        min_length=2,
        max_length=limits.CLASSES,
        title="Classes",
        description="The odors, products or concentrations to compare.",
        json_schema_extra=hints(primary=True),
    )
    specimens: int = Field(
        6,
        ge=1,
        le=1_000,
        title="Specimens of each class",
        description="Separate bottles, batches or people. More of these beat more replicates.",
        json_schema_extra=hints(primary=True),
    )
    replicates: int = Field(
        2,
        ge=1,
        le=100,
        title="Measurements of each specimen",
        json_schema_extra=hints(primary=True),
    )
    days: int = Field(3, ge=1, le=365, title="Days", json_schema_extra=hints(primary=True))
    blanks: int = Field(
        3,
        ge=0,
        le=100,
        title="Blanks each day",
        description="Clean air or an empty vial, handled like a sample.",
        json_schema_extra=hints(primary=True),
    )
    seed: int = Field(
        0, ge=0, lt=2**31, title="Seed", description="The same seed gives the same sheet."
    )

    @model_validator(mode="after")
    def _can_be_laid_out(self) -> Self:
        spellings = [name.casefold() for name in self.classes]
        for name, spelling in zip(self.classes, spellings, strict=True):
            if spellings.count(spelling) > 1:
                raise ValueError(f"The class {name} is named twice.")
        if self.blanks and BLANK in spellings:
            raise ValueError("Blanks are added for you. Take blank out of the classes.")
        rounds = self.specimens * self.replicates
        if rounds < self.days:
            raise ValueError(
                f"With {counted(rounds, 'measurement')} of each class, it cannot be measured on "
                f"each of {self.days} days. Choose fewer days or more specimens."
            )
        if (total := rounds * len(self.classes) + self.days * self.blanks) > limits.FILES:
            raise ValueError(
                f"That makes {total:,} measurements; a sheet holds up to {limits.FILES:,}."
            )
        return self


def run_order_sheet(design: RunOrder) -> dict[str, list[Any]]:
    """One row a measurement. Name each file after its `sample`, and import the sheet with them."""
    rng = np.random.default_rng(design.seed)
    rows = [
        (day + 1, position + 1, *turn)
        for day, turns in enumerate(_turns_by_day(design, rng))
        for position, turn in enumerate(_with_blanks(turns, design.blanks))
    ]
    digits = max(3, len(str(len(rows))))
    keys = [f"run-{number + 1:0{digits}}" for number in range(len(rows))]
    return dict(zip(COLUMNS, [keys, *map(list, zip(*rows, strict=True))], strict=True))


def _turns_by_day(design: RunOrder, rng: np.random.Generator) -> list[list[Turn]]:
    """Each round holds every class once, shuffled, so no class runs early or late in the day.

    Rounds are dealt to the days like cards, which parts the replicates of a specimen.
    """
    specimens = {name: rng.permutation(design.specimens) + 1 for name in design.classes}
    measured: Counter[str] = Counter()
    days: list[list[Turn]] = [[] for _ in range(design.days)]
    for day, turns in enumerate(days):
        for dealt in rng.permutation(range(day, design.specimens * design.replicates, design.days)):
            for index in rng.permutation(len(design.classes)):
                name = design.classes[index]
                specimen = f"{name}-{specimens[name][dealt // design.replicates]}"
                measured[specimen] += 1
                turns.append((name, specimen, measured[specimen], "sample"))
    return days


def _with_blanks(turns: list[Turn], blanks: int) -> list[Turn]:
    """A blank opens the day, a second closes it, and the rest are spaced evenly between."""
    day = list(turns)
    for position in np.linspace(0, len(turns), blanks).round().astype(int)[::-1]:
        day.insert(position, (BLANK, None, None, "blank"))
    return day
