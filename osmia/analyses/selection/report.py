"""A selection's report: the classification's, with the search in its middle."""

from typing import Any

import numpy as np

from osmia.analyses.classification.report import MEASURE
from osmia.analyses.classification.report import report as classification_report
from osmia.analyses.selection.plan import ARRAY_REPEATS
from osmia.analyses.supervised import sections
from osmia.figures import selection as draw
from osmia.figures.scores import mark, trend_plot
from osmia.figures.style import ALERT
from osmia.findings import name_some
from osmia.report import Fact, Figure, Report, Section, Table
from osmia.report.blocks import Block
from osmia.report.numbers import percent
from osmia.result import Result

_CRITERIA = {
    "bounded": "Every pair of classes counts for at most 1, so close pairs matter.",
    "unbounded": "The mean squared distance, which one far class can dominate.",
}


def report(result: Result) -> Report:
    unit = "Sensor" if result.spec["selector"]["whole_sensors"] else "Feature"
    opening = [
        Section("The score", [_facts(result)]),
        *sections.findings_section(result),
    ]
    own = [
        Section("The smallest sufficient array", _array(result)),
        Section(f"How the {unit.lower()}s rank", _rankings(result)),
        Section("The search", _search(result, unit)),
    ]
    rest = classification_report(result).sections[len(opening) :]
    return Report(result.summary, result.details["tone"], [*opening, *own, *rest])


def _facts(result: Result) -> Block:
    metrics: dict[str, Any] = result.metrics
    needed, kept = result.details["needed"], result.details["chosen"]
    own = next(row for row in result.rows("paths") if row["kept"])
    tiles = [
        Fact("The search's own score", percent(own["accuracy"]), "Optimistic: do not quote it"),
        Fact("All features", percent(metrics["all_features_accuracy"]), "On the same folds"),
        Fact(
            "Features kept",
            f"{metrics['features_kept']:,.0f} of {metrics['features']:,.0f}",
            name_some(kept, 3),
        ),
    ]
    if needed:
        count = f"{len(needed):,} of {metrics['sensors']:,.0f}"
        tiles.append(Fact("Sensors needed", count, name_some(needed, 6)))
    return sections.score_facts(result, 0, MEASURE, tiles)


def _array(result: Result) -> list[Block]:
    sizes, needed = result.tables["sizes"], len(result.details["needed"])
    drawn = trend_plot(sizes["sensors"], result.rows("sizes"), "Sensors kept", "Accuracy", True)
    drawn["layout"]["xaxis"] |= draw.count_axis(sizes["sensors"][-1])
    if needed:
        drawn["layout"] |= mark(needed, "sufficient", ALERT)
    caption = (
        f"In each fold of up to {ARRAY_REPEATS} repeats, the training samples put the sensors in "
        "order, and all features of the first few are tested on the rest. The sufficient size "
        f"loses at most {result.spec['tolerance']:g} points to the whole array, and no larger one "
        "clearly falls short. The band is a 95 % interval."
    )
    sensors = result.tables["sensors"]
    columns = {
        "Sensor": sensors["sensor"],
        "Needed": ["yes" if place < needed else "" for place in range(len(sensors["sensor"]))],
        "Folds that keep it": sensors["share"],
    }
    numbers = {"Accuracy": "value", "95 % from": "low", "95 % to": "high"}
    by_size = {"Sensors": sizes["sensors"]} | {title: sizes[key] for title, key in numbers.items()}
    return [
        Figure("array", "Accuracy against sensors kept", drawn, caption, wide=True),
        Table(
            "sensors",
            "Sensors, in the order to keep them",
            columns,
            {"Folds that keep it": ".0%"},
            folded=True,
        ),
        Table("sizes", "Accuracy by size", by_size, dict.fromkeys(numbers, ".1%"), folded=True),
    ]


def _rankings(result: Result) -> list[Block]:
    rows, table = result.rows("rankings"), result.tables["rankings"]
    blocks: list[Block] = [
        Figure(
            f"ranking-{name}",
            f"By the {name} criterion",
            draw.ranking_plot([row for row in rows if row["criterion"] == name], name),
            f"{meaning} Each is judged alone; each array has its own band of candidates.",
            wide=True,
        )
        for name, meaning in _CRITERIA.items()
    ]
    columns = {key.capitalize(): table[key] for key in ("criterion", "name", "value")}
    columns |= {k.capitalize(): ["yes" * v for v in table[k]] for k in ("candidate", "chosen")}
    return [*blocks, Table("rankings", "Both rankings", columns, {"Value": ".4g"}, folded=True)]


def _search(result: Result, unit: str) -> list[Block]:
    paths, frequencies = result.rows("paths"), result.rows("frequencies")
    outer = {row["name"]: row["value"] for row in result.rows("scores")}
    size = f"{unit}s in the subset"
    distances = np.sqrt(result.arrays["pair_distances"]), result.arrays["bounded_pair_distances"]
    classes = result.details["classes"]
    shown = f" The {draw.MOST_BARS} commonest are shown." * (len(frequencies) > draw.MOST_BARS)
    columns = {
        unit: [row["name"] for row in frequencies],
        "Folds that chose it": [row["share"] for row in frequencies],
        "In the final model": ["yes" * row["chosen"] for row in frequencies],
    }
    return [
        Figure(
            "path-accuracy",
            "Accuracy against subset size",
            draw.path_plot(paths, "accuracy", size, outer),
            "The lines are optimistic: the same samples chose the subsets. A ring marks the subset "
            "kept; the diamond in line with it is the whole search, tested on unseen samples.",
        ),
        Figure(
            "pairs",
            "How far apart the classes lie",
            draw.distance_map(classes, *distances),
            f"Mahalanobis distances on the {unit.lower()}s kept, in standard deviations, among the "
            "samples that chose them. Shaded pairs are close: below 3, they overlap.",
            wide=len(classes) > 10,
        ),
        *(
            Figure(
                f"path-{name}",
                f"The {name} criterion against subset size",
                draw.path_plot(paths, name, size),
                meaning,
            )
            for name, meaning in _CRITERIA.items()
        ),
        Figure(
            "frequencies",
            f"How often each {unit.lower()} is chosen",
            draw.frequency_plot(frequencies, unit),
            f"Every fold searches anew. What few folds choose is easily replaced.{shown}",
            wide=True,
        ),
        Table("chosen", f"{unit}s chosen", columns, {"Folds that chose it": ".0%"}, folded=True),
    ]
