"""A fusion's report: the instruments and levels side by side, then the fused classification."""

from dataclasses import replace
from typing import Any

from osmia.analyses.classification.report import MEASURE
from osmia.analyses.classification.report import report as classification_report
from osmia.analyses.fusion.verdict import LEVEL
from osmia.analyses.supervised import sections
from osmia.figures import fusion as draw
from osmia.findings import name_some
from osmia.report import Fact, Figure, Report, Section, Table
from osmia.report.blocks import Block
from osmia.report.numbers import percent
from osmia.result import Result


def report(result: Result) -> Report:
    rows = result.rows("contenders")
    tiles = [
        Fact(row["name"], percent(row["accuracy"]), f"Fused: {100 * row['gain']:+.1f} points")
        for row in rows
        if row["kind"] == "alone"
    ]
    # The opening sentences hold the verdict already.
    unsaid = replace(
        result, findings=[f for f in result.findings if f.message not in result.summary]
    )
    opening = [
        Section("The score", [sections.score_facts(result, 0, MEASURE, tiles)]),
        *sections.findings_section(unsaid),
    ]
    own = Section("Each instrument, and each level of fusion", _comparison(result, rows))
    rest = classification_report(unsaid).sections[len(opening) :]
    return Report(result.summary, result.details["tone"], [*opening, own, *rest])


def _comparison(result: Result, rows: list[dict[str, Any]]) -> list[Block]:
    names, classes = [row["name"] for row in rows], result.details["classes"]
    scores = result.rows("scores")[: len(rows)]
    caption = "All on the same samples and folds. Bars are 95 % intervals."
    if any(row["kind"] == "level" for row in rows):
        caption += (
            " Fused chooses its level inside each training set. Quote that one: the best of the "
            "levels owes part of its lead to luck."
        )
    kinds, guess = [row["kind"] for row in rows], result.metrics["majority_accuracy"]
    return [
        Figure("levels", "Accuracy", draw.levels_plot(scores, kinds, guess), caption, wide=True),
        Figure(
            "sensitivities",
            "What each of them finds",
            draw.sensitivity_map(names, classes, result.arrays["sensitivities"]),
            "The share of each class that is named rightly. Fusion gains where instruments miss "
            "different classes.",
            wide=True,
        ),
        _gain_table([row for row in rows if row["kind"] in ("alone", "without")]),
        _instrument_table(result),
    ]


def _gain_table(rows: list[dict[str, Any]]) -> Table:
    columns = {
        "Compared with": [row["name"] for row in rows],
        "Its accuracy": [row["accuracy"] for row in rows],
        "Gain": [row["gain"] for row in rows],
        "95 % from": [row["gain"] - row["margin"] for row in rows],
        "95 % to": [row["gain"] + row["margin"] for row in rows],
        "p": [row["p"] for row in rows],
        "Difference": [
            "clear" if row["p"] < LEVEL else "could be luck" if row["gain"] else "none"
            for row in rows
        ],
    }
    formats = dict.fromkeys(("Gain", "95 % from", "95 % to"), "+.1%")
    caption = "Errors compared sample by sample, allowing for replicates. Each row is its own test."
    formats |= {"Its accuracy": ".1%", "p": ".2g"}
    return Table("gains", "What the fused model gains", columns, formats, caption)


def _instrument_table(result: Result) -> Table:
    table = result.tables["instruments"]
    columns = {key.capitalize(): table[key] for key in ("array", "sensors", "features")}
    columns["Samples that lack it"] = [len(keys) for keys in table["lacking"]]
    if any(table["lacking"]):
        columns["Which"] = [name_some(keys) for keys in table["lacking"]]
    caption = "A sample that lacks an instrument is left out of every score, so that they compare."
    return Table("instruments", "The instruments", columns, caption=caption)
