"""The scores and findings of any report on a learned target."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from osmia.analyses.supervised.controls import CONTROLS
from osmia.figures.scores import intervals_plot, shuffled_plot
from osmia.figures.style import ACCENT, ALERT, MUTED, PALETTE
from osmia.findings import counted
from osmia.recipes.recipe import Recipe
from osmia.report import Fact, Facts, Figure, Findings, Section, Table
from osmia.report.blocks import Block
from osmia.report.numbers import percent, quantity
from osmia.result import Result

_SEVERITIES = ("serious", "warning", "note")
_SHORT_NAMES = {
    "clean_air": "Clean air, processed",
    "clean_air_raw": "Clean air, raw",
    "ambient": "Ambient channels",
    "gaps": "Missing readings",
}


@dataclass(frozen=True)
class Measure:
    """How a kind of score is named and shown."""

    name: str
    fair_name: str
    shares: bool
    recipe: type[Recipe]

    def show(self, value: float) -> str:
        return percent(value) if self.shares else quantity(value)

    @property
    def format(self) -> str:
        return ".1%" if self.shares else ".3g"


def score_rows(result: Result, target: int) -> list[dict[str, Any]]:
    name = result.details["targets"][target]
    return [row for row in result.rows("scores") if row["target"] == name]


def score_facts(result: Result, target: int, measure: Measure, own: Sequence[Fact]) -> Facts:
    """The headline, the analysis's `own` tiles, then everything that stands beside it."""
    headline, *others = score_rows(result, target)
    interval = f"Likely {measure.show(headline['low'])} to {measure.show(headline['high'])}"
    facts = [Fact(measure.name, measure.show(headline["value"]), interval), *own]
    level_leaks = any(row["role"] == "clean_air_raw" and _beats_chance(row) for row in others)
    for row in others:
        name, value = _SHORT_NAMES.get(row["role"], row["name"]), measure.show(row["value"])
        if row["role"] in CONTROLS and _beats_chance(row):
            facts.append(Fact(name, value, "No odor, yet better than guessing", "warning"))
        elif row["role"] in CONTROLS:
            facts.append(Fact(name, value, "No odor, and no better than guessing"))
        elif row["role"] == "other_level" and result.spec["level"]:
            facts.append(Fact(name, value, "With the baseline taken out"))
        elif row["role"] == "other_level" and level_leaks:
            facts.append(Fact(name, value, "Inflated: the level gives the answer away", "warning"))
        elif row["role"] == "other_level":
            facts.append(Fact(name, value, "Can carry the day of measuring"))
    if (p := result.details["permutation_p"][target]) is not None:
        shuffles = counted(len(result.details["shuffled"][target]), "shuffle")
        facts.append(Fact("Permutation test", f"p = {p:.2g}", shuffles))
    return Facts(facts)


def findings_section(result: Result) -> list[Section]:
    # The opening sentence has said this already.
    findings = [finding for finding in result.findings if finding.message != result.summary]
    findings.sort(key=lambda finding: _SEVERITIES.index(finding.severity))
    return [Section("What to know", [Findings(findings)])] if findings else []


def trust_blocks(result: Result, target: int, measure: Measure, guess: float) -> list[Block]:
    rows = score_rows(result, target)
    colours = [
        (ALERT if _beats_chance(row) else MUTED)
        if row["role"] in CONTROLS
        else (ACCENT if row["role"] == "headline" else PALETTE[4])
        for row in rows
    ]
    caption = "Bars are 95 % intervals."
    if any(row["role"] in CONTROLS for row in rows):
        caption += " Controls get no odor, so they should do no better than guessing."
    if len(result.details["tried"]) > 1 and not result.details["blend"]:
        caption += (
            " The first row chooses its recipe inside each training set. Quote that one: "
            "the best of the others owes part of its lead to luck."
        )
    drawn = intervals_plot(rows, colours, measure.name, guess, measure.shares)
    blocks: list[Block] = [
        Figure(f"scores-{target + 1}", "Scores side by side", drawn, caption, wide=True)
    ]
    if shuffled := [v for v in result.details["shuffled"][target] if v is not None]:
        drawn = shuffled_plot(shuffled, rows[0]["fair"], measure.fair_name, measure.shares)
        caption = "The whole search again, with the answers shuffled among specimens."
        blocks.append(Figure(f"shuffled-{target + 1}", "Permutation test", drawn, caption))
    return blocks


def scores_table(result: Result, measure: Measure) -> Table:
    scores = result.tables["scores"]
    numbers = {
        f"Test {measure.name.lower() if measure.shares else measure.name}": "value",
        "Test SD": "deviation",
        "95 % from": "low",
        "95 % to": "high",
        "Training": "training",
        "Training SD": "training_deviation",
        measure.fair_name: "fair",
    }
    named = {"Target": scores["target"]} if len(result.details["targets"]) > 1 else {}
    named["Recipe or control"] = scores["name"]
    return Table(
        "scores",
        "Scores",
        named | {title: [_known(v) for v in scores[key]] for title, key in numbers.items()},
        dict.fromkeys(numbers, measure.format),
        "Test deviations are over repeats, training deviations over folds.",
    )


def _beats_chance(row: dict[str, Any]) -> bool:
    return (row["skill_low"] or 0) > 0


def _known(value: float | None) -> float | None:
    return None if value is None or np.isnan(value) else value


def prediction_columns(result: Result) -> dict[str, list[Any]]:
    """As stored, but counting from 1 as people do."""
    return {
        name.capitalize(): [v + 1 for v in values] if name in ("repeat", "fold") else values
        for name, values in result.tables["predictions"].items()
    }
