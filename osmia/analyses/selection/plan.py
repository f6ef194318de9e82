"""A classification with a selector among its steps, and in each of its folds two more questions:
what was chosen, and how well do the best few sensors do?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from osmia.analyses.selection.spec import SelectionSpec
from osmia.analyses.selection.whole import describe_searches
from osmia.analyses.supervised import run as supervised
from osmia.analyses.supervised.selecting import FIRST_STEPS
from osmia.analyses.supervised.study import Study
from osmia.analyses.supervised.trials import Outcome, Trial, run_split
from osmia.data import Samples
from osmia.recipes.recipe import Contender
from osmia.validation.preparation import Preparation
from osmia.validation.splits import Split, split_seed

ARRAY_REPEATS = 3
_EVERY_SIZE_UP_TO = 16


@dataclass(frozen=True)
class Plan:
    """`sizes` are the numbers of sensors tried; the last is all of them."""

    run: supervised.Run
    sizes: list[int]
    own_parts: int


@dataclass(frozen=True)
class Look:
    """A part that looks into one split or, with none, at all the samples."""

    split: Split | None


@dataclass(frozen=True)
class Choice:
    """One training set's `columns` of the feature table, and its `sensors`, the best first.
    `outcomes` has one entry a size."""

    columns: np.ndarray
    sensors: list[str]
    outcomes: list[Outcome]


def plan(samples: Samples, spec: SelectionSpec) -> tuple[Plan, list[supervised.Part | Look]]:
    contenders = [Contender(s.title, (spec.recipe(s, name=s.title),)) for s in spec.searches]
    contenders.append(Contender("All features", (spec.recipe(),)))
    run, parts = supervised.plan_contenders(Study.of(samples, spec, classes=True), contenders)
    sensors = run.tables.origins(spec.recipe().features).sensor_names
    looks = [Look(split) for split in (None, *run.trials[0].splits)]
    return Plan(run, _sizes(len(sensors)), len(looks)), [*looks, *parts]


def compute(plan: Plan, part: supervised.Part | Look) -> Any:
    if not isinstance(part, Look):
        return supervised.compute(plan.run, part)
    study, tables, split = plan.run.study, plan.run.tables, part.split
    spec, y = study.spec, study.y[:, 0]
    if split is None:
        rows = np.arange(len(y))
        prepared = Preparation(tables, y, study.groups, rows, rows[:0], spec.seed)
        return describe_searches(prepared, spec), _sensor_order(prepared, spec)
    seed, train = split_seed(spec.seed, split.repeat, split.fold), split.train
    prepared = Preparation(tables, y[train], study.groups[train], train, train[:0], seed)
    chosen = spec.recipe(spec.selector)
    columns = prepared(chosen.features, chosen.steps).columns
    assert columns is not None
    if split.repeat >= ARRAY_REPEATS:
        return Choice(columns, [], [])
    sensors, plain = _sensor_order(prepared, spec), spec.recipe()
    smaller = [plain.with_features(sensors=tuple(sensors[:size])) for size in plan.sizes[:-1]]
    trial = Trial("sensors", [Contender("", (recipe,)) for recipe in (*smaller, plain)], y, [split])
    return Choice(columns, sensors, run_split(trial, split, tables, study.groups, spec.seed))


def _sensor_order(prepared: Preparation, spec: SelectionSpec) -> list[str]:
    features = spec.recipe().features
    selector = prepared.select(features, FIRST_STEPS, spec.selector.of_all_sensors())
    origins = prepared.tables.origins(features)
    sensors = origins.sensors[prepared(features, FIRST_STEPS).columns]
    taken = [str(sensors[selector.units_[unit][0]]) for unit in selector.order_]
    return list(dict.fromkeys(taken + origins.sensor_names))


def _sizes(count: int) -> list[int]:
    sizes = [1]
    while sizes[-1] < count:
        following = sizes[-1] + 1 if sizes[-1] < _EVERY_SIZE_UP_TO else sizes[-1] * 3 // 2
        sizes.append(min(following, count))
    return sizes
