"""Finished runs side by side."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from osmia.analyses.catalogue import get_analysis
from osmia.errors import InputError
from osmia.figures.scores import intervals_plot
from osmia.figures.style import colour
from osmia.findings import name_some
from osmia.report import Fact, Facts, Figure, Report, Section, Table
from osmia.report.blocks import Block
from osmia.result import Result
from osmia.validation.intervals import paired_p

_LEVEL = 0.05
_SPELLED = {"roc": "ROC", "auc": "area", "rmse": "RMSE", "mae": "MAE", "r2": "R²", "sd": "SD"}


def compare(results: Mapping[str, Result]) -> Report:
    """Runs that were tested on the same folds are also compared sample by sample."""
    if len(results) < 2:
        raise InputError("Choose two finished runs or more to compare.")
    pairs = _paired_tests(results)
    scores: list[Block] = [*_score_figures(results), *filter(None, [_pair_table(pairs)])]
    answers = Facts([Fact(name, result.summary) for name, result in results.items()], listed=True)
    sections = [
        Section("Scores", [*scores, _metric_table(results)]),
        Section("What each run says", [answers]),
        Section("What differs", [_settings_table(results)]),
    ]
    simulated = any(result.simulated for result in results.values())
    if flawed := [name for name, run in results.items() if run.details.get("tone") == "serious"]:
        caveat = f"Take care: there is serious doubt about {name_some(flawed)}; see below."
        return Report(f"{_answer(pairs)} {caveat}", "serious", sections, simulated)
    return Report(_answer(pairs), "neutral", sections, simulated)


def _paired_tests(results: Mapping[str, Result]) -> list[dict[str, Any]]:
    pairs = []
    for (first, a), (second, b) in combinations(results.items(), 2):
        if "folds" not in a.details or a.details["folds"] != b.details.get("folds"):
            continue
        for target, differences in zip(
            a.details["targets"], a.arrays["losses"] - b.arrays["losses"], strict=True
        ):
            ahead, behind = (first, second) if differences.mean() <= 0 else (second, first)
            p = paired_p(differences, a.arrays["groups"])
            pairs.append({"target": target, "ahead": ahead, "behind": behind, "p": p})
    pairs.sort(key=lambda pair: pair["p"])
    # Holm's correction: among many pairs, one would otherwise differ by luck.
    raised = [pair["p"] * (len(pairs) - rank) for rank, pair in enumerate(pairs)]
    corrected = np.minimum(np.maximum.accumulate(np.array(raised)), 1)
    return [pair | {"p": float(p)} for pair, p in zip(pairs, corrected, strict=True)]


def _answer(pairs: list[dict[str, Any]]) -> str:
    if not pairs:
        return (
            "These runs were not tested on the same folds, so they can only be set side by side. "
            "For a paired test, give them the same samples, target, validation and seed."
        )
    clear = [pair for pair in pairs if pair["p"] < _LEVEL]
    if not clear:
        return "On the same folds, no run is clearly better: the differences could be luck."
    more = f" {len(clear) - 1} more of the pairs differ clearly." if len(clear) > 1 else ""
    best = clear[0]
    return (
        f"On the same folds, {best['ahead']} predicts {best['target']} clearly better than "
        f"{best['behind']} (p = {best['p']:.2g}).{more}"
    )


def _pair_table(pairs: list[dict[str, Any]]) -> Table | None:
    if not pairs:
        return None
    columns = {key.capitalize(): [p[key] for p in pairs] for key in ("target", "ahead", "behind")}
    columns["p"] = [pair["p"] for pair in pairs]
    columns["Difference"] = ["clear" if p < _LEVEL else "could be luck" for p in columns["p"]]
    caption = "Errors compared sample by sample, allowing for groups and for the number of pairs."
    return Table("paired-tests", "Paired tests", columns, {"p": ".2g"}, caption)


def _score_figures(results: Mapping[str, Result]) -> list[Figure]:
    by_measure: dict[str, list[dict[str, Any]]] = {}
    for name, result in results.items():
        for row in result.rows("scores"):
            if row.get("role") == "headline":
                measure = "Accuracy" if "accuracy" in result.metrics else f"RMSE of {row['target']}"
                by_measure.setdefault(measure, []).append(row | {"name": name})
    return [
        Figure(
            f"scores-{number}",
            measure,
            intervals_plot(rows, [colour(0)] * len(rows), measure, None, measure == "Accuracy"),
            "Bars are 95 % intervals. They can overlap even where a paired test is clear.",
            wide=True,
        )
        for number, (measure, rows) in enumerate(by_measure.items(), start=1)
    ]


def _metric_table(results: Mapping[str, Result]) -> Table:
    keys = list(dict.fromkeys(key for result in results.values() for key in result.metrics))
    columns = {
        name: [_shown(key, result.metrics.get(key)) for key in keys]
        for name, result in results.items()
    }
    names = [" ".join(_SPELLED.get(word, word) for word in key.split("_")) for key in keys]
    return Table("metrics", "Metrics", {"Metric": [n[0].upper() + n[1:] for n in names]} | columns)


def _shown(key: str, value: float | None) -> str | None:
    if value is None:
        return None
    return format(value, ".1%" if "accuracy" in key or "coverage" in key else ".4g")


def _settings_table(results: Mapping[str, Result]) -> Table:
    flat = {
        name: _flattened(result.spec | {"analysis": get_analysis(result.spec["analysis"]).title})
        for name, result in results.items()
    }
    keys = dict.fromkeys(key for settings in flat.values() for key in settings)
    differing = [key for key in keys if len({settings.get(key) for settings in flat.values()}) > 1]
    columns = {name: [settings.get(key) for key in differing] for name, settings in flat.items()}
    caption = "" if differing else "The settings are the same; only the samples can differ."
    return Table("settings", "Settings", {"Setting": differing} | columns, caption=caption)


def _flattened(value: Any, path: str = "") -> dict[str, str]:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value, start=1))
    if isinstance(value, dict):
        parts = (_flattened(item, f"{path} {key}".strip()) for key, item in value.items())
        return {key: text for part in parts for key, text in part.items()}
    text = ", ".join(map(str, value)) if isinstance(value, list) else value
    return {path.replace("_", " "): "" if text is None else str(text)}
