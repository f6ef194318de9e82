"""Combines a classification's parts."""

from typing import Any

import numpy as np
from scipy.stats import rankdata

from osmia.analyses.classification import score_plots
from osmia.analyses.supervised.controls import CONTROLS
from osmia.analyses.supervised.run import Run
from osmia.analyses.supervised.tally import Tally, as_columns, shared_arrays, shared_details, tally
from osmia.analyses.supervised.verdict import Wording, verdict
from osmia.findings import Finding, name_some
from osmia.report.numbers import percent
from osmia.result import Result
from osmia.validation.scores import HeldOut


def combine(run: Run, outputs: list[Any]) -> Result:
    study, model = run.study, outputs[0]
    classes, y = study.classes or [], study.y[:, 0]
    (own,) = tallies = tally(run, outputs[1:])
    held_out = own.held_out
    areas = _roc_areas(held_out)
    metrics = _metrics(run, own, areas)
    said = verdict(study, own, _wording(run, own))
    leading = max(model[-1].fits_[0].members, key=lambda member: member.weight)
    X = score_plots.standardised(run.tables[leading.recipe.features])
    principal, shares = score_plots.principal_scores(X)
    return Result(
        summary=said.sentence,
        metrics=metrics,
        findings=[*said.findings, *_unseen_classes(run), *study.findings],
        tables={
            "scores": as_columns(own.rows),
            "periods": _periods(run, held_out),
            "predictions": {
                "sample": [study.samples.keys[row] for row in held_out.rows],
                "repeat": held_out.repeats.tolist(),
                "fold": held_out.folds.tolist(),
                "true": [classes[code] for code in held_out.true],
                "predicted": [classes[code] for code in held_out.predicted.argmax(axis=1)],
                "confidence": held_out.predicted.max(axis=1).tolist(),
            },
            "samples": {"sample": study.samples.keys, "class": y.tolist()},
        },
        arrays=shared_arrays(run, tallies)
        | {
            "probabilities": held_out.predicted,
            "roc_areas": areas,
            "principal": principal,
            "principal_shares": shares,
            "discriminant": score_plots.discriminant_scores(X, y, study.groups, study.spec.seed),
        },
        details=shared_details(run, tallies, model) | {"classes": classes, "tone": said.tone},
        model=model,
    )


def _metrics(run: Run, own: Tally, areas: np.ndarray) -> dict[str, float | None]:
    headline = own.scores["headline"]
    metrics: dict[str, float | None] = {
        "accuracy": headline.value,
        "balanced_accuracy": headline.fair,
        "accuracy_low": headline.low,
        "accuracy_high": headline.high,
        "training_accuracy": own.rows[0]["training"],
        "roc_auc": np.nanmean(areas) if np.isfinite(areas).any() else np.nan,
        "majority_accuracy": _majority(own.held_out),
    }
    metrics |= {f"{r}_accuracy": own.scores[r].value for r in CONTROLS if r in own.scores}
    if other := own.scores.get("other_level"):
        name = "accuracy_response_only" if run.study.spec.level else "accuracy_with_level"
        metrics[name] = other.value
    if run.study.validation.scheme == "forward":
        metrics["mean_accuracy"] = np.mean(_periods(run, own.held_out)["accuracy"])
    optional = {"accuracy_sd": headline.deviation, "permutation_p": own.permutation_p}
    return metrics | {name: value for name, value in optional.items() if value is not None}


def _wording(run: Run, own: Tally) -> Wording:
    study, headline = run.study, own.scores["headline"]
    claim = (
        f"the model names the right {study.spec.target} for {percent(headline.value)} of samples "
        + (f"from a {study.group} that it has not seen" if study.group else "that it has not seen")
        + f" (likely between {percent(headline.low)} and {percent(headline.high)})"
    )
    if headline.value - headline.fair > 0.1:
        claim += f", yet only {percent(headline.fair)} if every class counts equally"
    return Wording(
        study.spec.target,
        claim,
        lambda score: f"gets {percent(score.value)} right",
        f"always guessing the commonest class gets {percent(_majority(own.held_out))}",
    )


def _majority(held_out: HeldOut) -> float:
    return float(np.mean(held_out.guessed == held_out.true))


def _roc_areas(held_out: HeldOut) -> np.ndarray:
    """Each class against the rest, by the rank-sum form of the area; NaN for untested classes."""
    ranks = rankdata(held_out.predicted, axis=0)
    members = held_out.true[:, None] == np.arange(ranks.shape[1])
    count = members.sum(axis=0)
    pairs = (count * (len(ranks) - count)).astype(float)
    return ((ranks * members).sum(axis=0) - count * (count + 1) / 2) / np.where(
        pairs, pairs, np.nan
    )


def _periods(run: Run, held_out: HeldOut) -> dict[str, list[Any]]:
    if run.study.validation.scheme != "forward":
        return {}
    splits = run.trials[0].splits
    return {
        "period": [split.name for split in splits],
        "samples": [len(split.test) for split in splits],
        "accuracy": [1 - float(held_out.losses[held_out.folds == s.fold].mean()) for s in splits],
    }


def _unseen_classes(run: Run) -> list[Finding]:
    y, classes = run.study.y[:, 0], run.study.classes or []
    unseen = {code for s in run.trials[0].splits for code in np.setdiff1d(y[s.test], y[s.train])}
    if not unseen:
        return []
    named = name_some(classes[code] for code in sorted(unseen))
    message = f"Some tests held samples of {named} while training had none. They count as wrong."
    return [Finding("class-not-in-training", message)]
