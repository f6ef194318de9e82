"""Combines a selection's parts, and answers which sensors are needed."""

from collections import Counter
from typing import Any

import numpy as np

from osmia.analyses.classification import result as classification
from osmia.analyses.selection.plan import Choice, Plan
from osmia.analyses.selection.sufficiency import smallest_sufficient
from osmia.analyses.selection.whole import Searches
from osmia.analyses.supervised.tally import as_columns
from osmia.analyses.supervised.trials import Trial, by_trial, gather
from osmia.findings import Finding, counted, name_some
from osmia.report.numbers import percent
from osmia.result import Result
from osmia.validation.intervals import margin
from osmia.validation.scores import score

# Below this share of the folds, a choice is more the samples' than the sensors'.
_STABLE = 0.5


def combine(plan: Plan, outputs: list[Any]) -> Result:
    (whole, order), *choices = outputs[: plan.own_parts]
    result = classification.combine(plan.run, outputs[plan.own_parts :])
    origins = plan.run.tables.origins(plan.run.study.spec.recipe().features)
    sizes, enough = _array_sizes(plan, choices)
    every = next(row for row in reversed(result.rows("scores")) if row["role"] == "recipe")
    learnable = sizes[-1]["skill_low"] > 0 or result.rows("scores")[0]["skill_low"] > 0
    sensors = _sensors(order, enough["sensors"], choices)
    result.tables |= {
        "rankings": as_columns(whole.rankings),
        "paths": as_columns(whole.paths),
        "frequencies": _frequencies(plan, whole, choices),
        "sizes": as_columns(sizes),
        "sensors": as_columns(sensors),
    }
    result.arrays |= whole.distances
    result.metrics |= {
        "all_features_accuracy": every["value"],
        "features": float(len(origins.names)),
        "features_kept": float(len(whole.columns)),
        "sensors": float(len(order)),
    }
    needed = order[: enough["sensors"]] if learnable else []
    if learnable:
        result.metrics |= {"sensors_needed": float(len(needed)), "array_accuracy": enough["value"]}
        result.findings += _doubts(sensors[: len(needed)], enough, plan)
        result.findings += _cost_of_selecting(plan, outputs[plan.own_parts :], result)
    if whole.set_aside:
        message = (
            "Never chosen, as they hardly change or repeat another feature: "
            f"{name_some(whole.set_aside, 12)}."
        )
        result.findings.append(Finding("features-set-aside", message, "note"))
    result.details |= {"chosen": whole.chosen, "needed": needed}
    _answer(result, needed, enough, sizes[-1])
    return result


def _array_sizes(plan: Plan, choices: list[Choice]) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """A row for each number of sensors, and that of the smallest sufficient array."""
    study, main = plan.run.study, plan.run.trials[0]
    tested = [(s, c.outcomes) for s, c in zip(main.splits, choices, strict=True) if c.outcomes]
    trial = Trial("sensors", [], main.y, [split for split, _ in tested])
    held_out = [gather(trial, own) for own in zip(*(o for _, o in tested), strict=True)]
    losses = np.stack([own.by_sample(own.losses) for own in held_out])
    groups = study.groups[np.unique(held_out[0].rows)]
    # The rule of three: a loss that shows in no group may still touch this share of them.
    unseen = 3 / len(np.unique(groups))
    rows = [
        {"sensors": size, **vars(score(own, study.groups))}
        | {"most_lost": float(lost.mean() + max(margin(lost, groups), unseen))}
        for size, own, lost in zip(plan.sizes, held_out, losses - losses[-1], strict=True)
    ]
    return rows, rows[smallest_sufficient(losses, groups, study.spec.tolerance / 100)]


def _sensors(order: list[str], needed: int, choices: list[Choice]) -> list[dict[str, Any]]:
    orders = [choice.sensors for choice in choices if choice.sensors]
    votes = Counter(sensor for own in orders for sensor in own[:needed])
    return [{"sensor": sensor, "share": votes[sensor] / len(orders)} for sensor in order]


def _frequencies(plan: Plan, whole: Searches, choices: list[Choice]) -> dict[str, list[Any]]:
    spec = plan.run.study.spec
    origins = plan.run.tables.origins(spec.recipe().features)
    labels = origins.sensors if spec.selector.whole_sensors else origins.names
    votes = Counter(dict.fromkeys(whole.chosen, 0))
    for choice in choices:
        votes.update(dict.fromkeys(labels[choice.columns].tolist(), 1))
    return as_columns(
        [
            {"name": name, "share": count / len(choices), "chosen": name in whole.chosen}
            for name, count in votes.most_common()
        ]
    )


def _doubts(needed: list[dict[str, Any]], enough: dict[str, Any], plan: Plan) -> list[Finding]:
    findings = []
    step = "Confirm the smaller array on new samples before you give up any sensor."
    if wavering := [row["sensor"] for row in needed if row["share"] < _STABLE]:
        message = (
            f"Most folds chose other sensors in place of {name_some(wavering, 8)}. The number of "
            "sensors is surer than their names, as is usual where several respond alike."
        )
        findings.append(Finding("unstable-selection", message, "note", step))
    smaller = enough["sensors"] < plan.sizes[-1]
    if smaller and enough["most_lost"] > plan.run.study.spec.tolerance / 100:
        message = (
            "These samples cannot rule out that the smaller array loses up to "
            f"{100 * enough['most_lost']:.1f} percentage points (95 % interval)."
        )
        findings.append(Finding("array-unconfirmed", message, "note", step))
    return findings


def _cost_of_selecting(plan: Plan, outputs: list[Any], result: Result) -> list[Finding]:
    main, outcomes = plan.run.trials[0], by_trial(plan.run.trials, outputs[1:])[0]
    chosen, every = (gather(main, outcomes[position]) for position in (0, -1))
    lost = chosen.by_sample(chosen.losses - every.losses)
    tolerance = plan.run.study.spec.tolerance / 100
    if lost.mean() <= max(tolerance, margin(lost, result.arrays["groups"])):
        return []
    message = (
        "The features that the search keeps do clearly worse than all of them together, by "
        f"{100 * lost.mean():.0f} percentage points."
    )
    step = "Widen the band of candidates, keep more features, or try another search."
    return [Finding("selection-loses", message, "warning", step)]


def _answer(
    result: Result, needed: list[str], enough: dict[str, Any], every: dict[str, Any]
) -> None:
    """Puts the answer into the summary, behind any warning of the classification's."""
    headline, count = result.rows("scores")[0], every["sensors"]
    if not needed:
        result.summary += " So no sensor can be said to be needed, or to be spare."
        return
    if len(needed) == count:
        answer = (
            f"Keep all {count} sensors: they get {percent(every['value'])} right, and no smaller "
            "array is reliably as good."
            if count > 1
            else f"There is only one sensor, and it gets {percent(every['value'])} right."
        )
    else:
        answer = (
            f"{len(needed)} of the {count} sensors {'is' if len(needed) == 1 else 'are'} enough "
            f"({name_some(needed, 8)}): an array of that size gets {percent(enough['value'])} of "
            f"unseen samples right, and the whole array {percent(every['value'])}."
        )
    answer += (
        f" The search for features keeps {int(result.metrics['features_kept'] or 0):,} of "
        f"{counted(int(result.metrics['features'] or 0), 'feature')}, and gets "
        f"{percent(headline['value'])} (likely between {percent(headline['low'])} and "
        f"{percent(headline['high'])})."
    )
    result.summary = answer if result.details["tone"] == "good" else f"{result.summary} {answer}"
