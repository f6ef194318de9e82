"""A quantification's report."""

import numpy as np

from osmia.analyses.supervised import sections
from osmia.analyses.supervised.making import making_section
from osmia.analyses.supervised.trials import COVERAGE
from osmia.figures.quantities import agreement_plot, residual_plot
from osmia.figures.style import thinning_note
from osmia.recipes.recipe import QuantificationRecipe
from osmia.report import Fact, Figure, Report, Section, Table
from osmia.report.blocks import Block
from osmia.report.numbers import percent, quantity
from osmia.result import Result

MEASURE = sections.Measure("RMSE", "R²", False, QuantificationRecipe)
_MOST_LEVELS = 30


def report(result: Result) -> Report:
    names = result.details["targets"]
    predictions = {name: np.array(column) for name, column in result.tables["predictions"].items()}
    own = [{k: v[predictions["target"] == name] for k, v in predictions.items()} for name in names]
    scores, pictures = [], []
    for target, name in enumerate(names):
        about = f": {name}" if len(names) > 1 else ""
        guess = _metric(result, target, "mean_rmse") or 0.0
        scores.append(Section(f"The score{about}", [_tiles(result, target)]))
        pictures += [
            Section(f"How close it comes{about}", _figures(result, target, own[target])),
            Section(
                f"How far to trust it{about}", sections.trust_blocks(result, target, MEASURE, guess)
            ),
        ]
    columns = sections.prediction_columns(result)
    formats = dict.fromkeys(("True", "Predicted", "Low", "High"), ".4g")
    tables = [
        sections.scores_table(result, MEASURE),
        *(t for target, name in enumerate(names) for t in _level_table(target, name, own[target])),
        Table("predictions", "Held-out predictions", columns, formats, folded=True),
    ]
    return Report(
        result.summary,
        result.details["tone"],
        [
            *scores,
            *sections.findings_section(result),
            *pictures,
            Section("The numbers", tables),
            making_section(result, MEASURE),
        ],
    )


def _metric(result: Result, target: int, key: str) -> float | None:
    return result.metrics.get(f"{key}:{result.details['targets'][target]}", result.metrics[key])


def _tiles(result: Result, target: int) -> Block:
    r2, reach, coverage, guess = (
        _metric(result, target, key)
        for key in ("r2", "interval_half_width", "interval_coverage", "mean_rmse")
    )
    tiles = [
        Fact(
            "R²",
            "undefined" if r2 is None else f"{r2:.3f}" if r2 > -1 else "below −1",
            "Share of the variance explained",
        )
    ]
    if reach is not None and coverage is not None:
        note = f"Meant to hold {percent(COVERAGE)}; held {percent(coverage)}"
        tiles.append(Fact("Prediction interval", f"± {quantity(reach)}", note))
    tiles.append(Fact("Guessing", quantity(guess or 0.0), "Always the mean"))
    return sections.score_facts(result, target, MEASURE, tiles)


def _figures(result: Result, target: int, own: dict[str, np.ndarray]) -> list[Block]:
    # One repeat: a mean over repeats would look closer than any single model comes.
    first = own["repeat"] == 0
    points = own["sample"][first].tolist(), own["true"][first], own["predicted"][first]
    given = (
        result.details["targets"][target],
        *points,
        _metric(result, target, "interval_half_width"),
    )
    note = thinning_note(len(points[0]))
    return [
        Figure(
            f"agreement-{target + 1}",
            "Predicted against true",
            agreement_plot(*given),
            f"Held-out samples of the first repeat. The band is the prediction interval.{note}",
            opens_samples=True,
        ),
        Figure(
            f"residuals-{target + 1}",
            "Residuals",
            residual_plot(*given),
            "A bend means a bias at some levels; a funnel, errors that grow with the level.",
            opens_samples=True,
        ),
    ]


def _level_table(target: int, name: str, own: dict[str, np.ndarray]) -> list[Table]:
    levels = np.unique(own["true"])
    if len(levels) > min(_MOST_LEVELS, len(set(own["sample"])) / 2):
        return []
    errors = [own["predicted"][own["true"] == level] - level for level in levels]
    columns = {
        "Level": levels.tolist(),
        "Samples": [len(set(own["sample"][own["true"] == level])) for level in levels],
        "Bias": [float(error.mean()) for error in errors],
        "RMSE": [float(np.sqrt(np.mean(error**2))) for error in errors],
    }
    formats = {"Level": "g", "Bias": "+.3g", "RMSE": ".3g"}
    return [Table(f"levels-{target + 1}", f"By level of {name}", columns, formats)]
