"""Learns again and again with something taken away: sensors, seconds or samples.

Refitting answers the question that is asked (could I do without it?). Shuffling a column under a
fitted model does not, where sensors are as correlated as a nose's.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from osmia.analyses.supervised.study import Study
from osmia.analyses.supervised.trials import Outcome, Trial, run_split
from osmia.analyses.what_matters.spec import WhatMattersSpec
from osmia.data import Samples, infer_type
from osmia.findings import Finding
from osmia.recipes.auto import sketch
from osmia.signals.features import TimeWindow
from osmia.signals.tables import Tables
from osmia.validation.folds import draw
from osmia.validation.splits import Split

_STRETCHES = 10
_SHARES = (0.2, 0.35, 0.5, 0.75)
_REPEATS = 2
_MOST_TRAINED_ON = 500
_MOST_SENSORS = {"alone": 256, "without": 64}


@dataclass(frozen=True)
class Questions:
    """`labels` says, for each trial, which sensor, window or training size it is about."""

    study: Study
    trials: list[Trial]
    labels: list[str | float | list[float]]
    tables: Tables


def plan(samples: Samples, spec: WhatMattersSpec) -> tuple[Questions, list[tuple[Trial, Split]]]:
    classes = spec.kind == "classes" or (spec.kind == "guess" and _holds_classes(samples, spec))
    study = Study.of(samples, spec, classes=classes)
    y = study.y[:, 0]
    whole = [s for s in study.splits(y) if s.repeat < (spec.validation.repeats or _REPEATS)]
    capped = _thinned(study, whole, _MOST_TRAINED_ON / len(whole[0].train)) or whole
    contender = sketch(classes=classes, curves=study.has_curves, level=spec.level)
    contender = contender.with_features(corrections=spec.corrections)
    asked: list[tuple[Trial, str | float | list[float]]] = []

    def ask(
        role: str, label: str | float | list[float], splits: list[Split], **changes: object
    ) -> None:
        if splits:
            asked.append((Trial(role, [contender.with_features(**changes)], y, splits), label))

    ask("all", "", capped)
    for role, name, kept in _sensor_sets(study):
        ask(role, name, capped, sensors=kept)
    for start, end in _stretches(study):
        ask("window", [start, end], capped, window=TimeWindow(start_s=start, end_s=end))
        ask("duration", end, capped, window=TimeWindow(end_s=end))
    for splits in (*(_thinned(study, whole, share) for share in _SHARES), whole):
        ask("size", float(np.mean([len(split.train) for split in splits or whole])), splits)
    trials = [trial for trial, _ in asked]
    tables = study.tables(r.features for trial in trials for r in trial.contenders[0].recipes)
    questions = Questions(study, trials, [label for _, label in asked], tables)
    return questions, [(trial, split) for trial in trials for split in trial.splits]


def compute(questions: Questions, part: tuple[Trial, Split]) -> list[Outcome]:
    return run_split(*part, questions.tables, questions.study.groups, questions.study.spec.seed)


def _holds_classes(samples: Samples, spec: WhatMattersSpec) -> bool:
    if infer_type(samples.texts(spec.target)) != "number":
        return True
    numbers = samples.numbers(spec.target)
    levels = np.unique(numbers[~np.isnan(numbers)])
    return len(levels) <= 2 or (levels[0] in (0, 1) and bool(np.all(np.diff(levels) == 1)))


def _sensor_sets(study: Study) -> list[tuple[str, str, tuple[str, ...]]]:
    names = list(dict.fromkeys(s.frame.array.names[i] for s in study.surveys for i in s.sensors))
    sets: list[tuple[str, str, tuple[str, ...]]] = []
    for role, most in _MOST_SENSORS.items():
        if len(names) > most:
            tried = "tried alone" if role == "alone" else "left out"
            message = f"With more than {most} sensors, they are not each {tried} in turn."
            study.findings.append(Finding("too-many-sensors", message, "note"))
        elif len(names) > 1:
            sets += [
                (role, name, tuple(n for n in names if (n == name) == (role == "alone")))
                for name in names
            ]
    return sets


def _stretches(study: Study) -> list[tuple[float, float]]:
    """Equal parts of the recording, each with a few readings on every array."""
    rates = [survey.frame.rate_hz for survey in study.surveys if survey.has_curves]
    count = min(_STRETCHES, int(study.duration_s * min(rates, default=0) / 3))
    edges = np.linspace(0, study.duration_s, count + 1).tolist()
    return list(pairwise(edges)) if count > 1 else []


def _thinned(study: Study, splits: list[Split], share: float) -> list[Split]:
    """The splits with a share of their training groups; none, if too few would be left."""
    if share >= 1:
        return splits
    y, random = study.y[:, 0], np.random.default_rng(study.spec.seed)
    thinned = [
        replace(s, train=s.train[draw(y[s.train], study.groups[s.train], share, random)])
        for s in splits
    ]
    return thinned if all(np.ptp(y[split.train]) > 0 for split in thinned) else []
