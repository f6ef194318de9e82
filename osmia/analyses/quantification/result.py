"""Combines a quantification's parts."""

from typing import Any

import numpy as np

from osmia.analyses.supervised.controls import CONTROLS
from osmia.analyses.supervised.run import Run
from osmia.analyses.supervised.tally import Tally, as_columns, shared_arrays, shared_details, tally
from osmia.analyses.supervised.trials import COVERAGE
from osmia.analyses.supervised.verdict import Verdict, Wording, verdict
from osmia.findings import Finding
from osmia.report.numbers import percent, quantity
from osmia.result import Result
from osmia.validation.scores import HeldOut

_TONES = ("good", "neutral", "warning", "serious")


def combine(run: Run, outputs: list[Any]) -> Result:
    study, model = run.study, outputs[0]
    names, tallies = study.spec.targets, tally(run, outputs[1:])
    each = [_metrics(run, own) for own in tallies]
    # A control that applies to one target applies to all, so they share their metrics' names.
    metrics = {key: np.mean([own[key] for own in each]) for key in each[0]}
    if len(names) > 1:
        metrics |= {
            f"{k}:{name}": own[k] for name, own in zip(names, each, strict=True) for k in own
        }
    verdicts = [_verdict(run, target, own) for target, own in enumerate(tallies)]
    worst = max(verdicts, key=lambda said: _TONES.index(said.tone))
    findings = [finding for said in verdicts for finding in said.findings]
    findings += [f for name, own in zip(names, each, strict=True) for f in _coverage(name, own)]
    return Result(
        summary=worst.sentence if len(names) == 1 else _summary(names, each, worst),
        metrics=metrics,
        findings=[*dict.fromkeys(findings), *study.findings],
        tables={
            "scores": as_columns([row for own in tallies for row in own.rows]),
            "predictions": as_columns(
                [
                    row
                    for name, own in zip(names, tallies, strict=True)
                    for row in _rows(run, name, own)
                ]
            ),
        },
        arrays=shared_arrays(run, tallies),
        details=shared_details(run, tallies, model) | {"tone": worst.tone},
        model=model,
    )


def _reaches(run: Run, own: Tally) -> np.ndarray:
    sizes = [len(split.test) for split in run.trials[0].splits]
    return np.repeat([outcome.reach for outcome in own.outcomes], sizes)


def _metrics(run: Run, own: Tally) -> dict[str, Any]:
    headline, held_out = own.scores["headline"], own.held_out
    misses, reaches = np.abs(held_out.predicted - held_out.true), _reaches(run, own)
    metrics = {
        "rmse": headline.value,
        "r2": headline.fair,
        "rmse_low": headline.low,
        "rmse_high": headline.high,
        "mae": misses.mean(),
        "training_rmse": own.rows[0]["training"],
        "mean_rmse": _guessing_error(held_out),
        "interval_half_width": reaches.mean(),
        "interval_coverage": np.mean(misses <= reaches) if np.isfinite(reaches).all() else np.nan,
    }
    metrics |= {f"{role}_rmse": own.scores[role].value for role in CONTROLS if role in own.scores}
    if other := own.scores.get("other_level"):
        suffix = "response_only" if run.study.spec.level else "with_level"
        metrics |= {f"rmse_{suffix}": other.value, f"r2_{suffix}": other.fair}
    return metrics | ({} if own.permutation_p is None else {"permutation_p": own.permutation_p})


def _verdict(run: Run, target: int, own: Tally) -> Verdict:
    study, headline = run.study, own.scores["headline"]
    name = study.spec.targets[target]
    unseen = f"a {study.group}" if study.group else "samples"
    if study.validation.scheme == "leave-one-level-out":
        unseen = "a level"
    r2 = f", R² {headline.fair:.3f}" if headline.fair > -1 else ""
    wording = Wording(
        name,
        f"the model predicts {name} for {unseen} that it has not seen with a typical error of "
        f"{quantity(headline.value)} (RMSE{r2})",
        lambda score: f"predicts {name} with an error of {quantity(score.value)}",
        f"always guessing the mean is off by {quantity(_guessing_error(own.held_out))}",
    )
    return verdict(study, own, wording)


def _guessing_error(held_out: HeldOut) -> float:
    return float(np.sqrt(np.mean((held_out.guessed - held_out.true) ** 2)))


def _summary(names: tuple[str, ...], each: list[dict[str, Any]], worst: Verdict) -> str:
    errors = "; ".join(f"{n} {quantity(own['rmse'])}" for n, own in zip(names, each, strict=True))
    sentence = f"Typical errors (RMSE) on samples that the model has not seen: {errors}."
    return sentence if worst.tone == "good" else f"{worst.sentence} {sentence}"


def _coverage(name: str, metrics: dict[str, Any]) -> list[Finding]:
    if not metrics["interval_coverage"] < COVERAGE - 0.1:
        return []
    message = (
        f"The {percent(COVERAGE)} prediction intervals held the true {name} for only "
        f"{percent(metrics['interval_coverage'])} of tested samples."
    )
    step = "Train on samples like those that you will measure, over the whole range."
    return [Finding("intervals-too-narrow", message, "warning", step)]


def _rows(run: Run, name: str, own: Tally) -> list[dict[str, Any]]:
    held_out = own.held_out
    columns = held_out.rows, held_out.repeats, held_out.folds, held_out.true, held_out.predicted
    return [
        {
            "sample": run.study.samples.keys[row],
            "target": name,
            "repeat": repeat,
            "fold": fold,
            "true": true,
            "predicted": predicted,
            "low": None if reach != reach else predicted - reach,
            "high": None if reach != reach else predicted + reach,
        }
        for row, repeat, fold, true, predicted, reach in zip(
            *(column.tolist() for column in (*columns, _reaches(run, own))), strict=True
        )
    ]
