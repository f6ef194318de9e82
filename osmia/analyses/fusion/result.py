"""Combines a fusion's parts: each contender against the fused model, sample by sample."""

from typing import Any

import numpy as np

from osmia.analyses.classification import result as classification
from osmia.analyses.fusion.plan import Plan
from osmia.analyses.fusion.verdict import gain_verdict
from osmia.analyses.supervised.tally import as_columns
from osmia.analyses.supervised.trials import by_trial, gather
from osmia.result import Result
from osmia.validation.intervals import margin, paired_p
from osmia.validation.scores import HeldOut


def combine(plan: Plan, outputs: list[Any]) -> Result:
    run, result = plan.run, classification.combine(plan.run, outputs)
    main = run.trials[0]
    held_out = [gather(main, own) for own in by_trial(run.trials, outputs[1:])[0]]
    losses = np.stack([own.by_sample(own.losses) for own in held_out])
    groups = result.arrays["groups"]
    rows = [
        {"name": scored["name"], "kind": kind, "accuracy": scored["value"]}
        | {"gain": float(gains.mean()), "margin": margin(gains, groups)}
        | {"p": paired_p(gains, groups)}
        for kind, scored, gains in zip(
            plan.kinds, result.rows("scores"), losses - losses[0], strict=False
        )
    ]
    said = gain_verdict(plan.arrays, rows)
    best = max((row for row in rows if row["kind"] == "alone"), key=lambda row: row["accuracy"])
    result.tables |= {"contenders": as_columns(rows), "instruments": _instruments(plan)}
    result.arrays["sensitivities"] = np.stack([_sensitivities(own) for own in held_out])
    result.metrics |= {
        "best_alone_accuracy": best["accuracy"],
        "gain": best["gain"],
        "gain_p": said.p,
        "samples_lacking_an_array": float(len(set().union(*plan.lacking.values()))),
    }
    result.findings.append(said.finding)
    trusted = result.details["tone"] == "good"
    answer = said.finding.message
    result.summary = answer if trusted else f"{result.summary} {answer}"
    if trusted and not said.gains:
        result.details["tone"] = "neutral"
    return result


def _instruments(plan: Plan) -> dict[str, list[Any]]:
    origins = plan.run.tables.origins(plan.run.headline.recipes[0].features)
    return as_columns(
        [
            {
                "array": name,
                "sensors": len(set(origins.sensors[origins.arrays == name])),
                "features": int(np.count_nonzero(origins.arrays == name)),
                "lacking": plan.lacking[name],
            }
            for name in plan.arrays
        ]
    )


def _sensitivities(held_out: HeldOut) -> np.ndarray:
    """How much of each class is found; NaN for a class that was never tested."""
    count = held_out.predicted.shape[1]
    tested = np.bincount(held_out.true, minlength=count)
    return np.bincount(held_out.true, 1 - held_out.losses, count) / np.where(tested, tested, np.nan)
