"""Scores every question, and answers them in a sentence."""

from typing import Any

from osmia.analyses.supervised.study import Study
from osmia.analyses.supervised.tally import as_columns
from osmia.analyses.supervised.trials import Outcome, by_trial, gather
from osmia.analyses.what_matters.plan import Questions
from osmia.findings import Finding, name_some
from osmia.health.timing import REMEASURE
from osmia.report.numbers import percent, quantity
from osmia.result import Result
from osmia.validation.scores import score

# Within this much skill of the whole, a part is as good for practical purposes.
_AS_GOOD = 0.02


def combine(questions: Questions, outputs: list[list[Outcome]]) -> Result:
    study, trials = questions.study, questions.trials
    rows: list[dict[str, Any]] = []
    for trial, label, (outcomes,) in zip(
        trials, questions.labels, by_trial(trials, outputs), strict=True
    ):
        earned = score(gather(trial, outcomes), study.groups)
        rows.append({"role": trial.role, "label": label} | vars(earned))
    whole, classes = rows[0], study.classes is not None
    metrics = {"accuracy" if classes else "rmse": whole["value"]}
    shown = (
        f"{percent(whole['value'])} right" if classes else f"an RMSE of {quantity(whole['value'])}"
    )
    learnable = whole["skill_low"] > 0
    sentences = [f"With everything, a quick model gets {shown}."]
    if not learnable:
        sentences.append("That is no better than chance, so nothing can be said to matter.")
    else:
        if alone := sorted(_of(rows, "alone"), key=lambda row: -row["skill"]):
            best = name_some(row["label"] for row in alone[: min(3, len(alone) // 2)])
            sentences.append(f"Taken alone, the most telling of the sensors: {best}.")
        if durations := _of(rows, "duration"):
            metrics["shortest_s"] = _shortest(durations, whole)
            sentences.append(f"The first {metrics['shortest_s']:.3g} s do as well as all of it.")
        sentences.append(_outlook(_of(rows, "size")))
    findings = list(filter(None, [study.timing(study.spec.target), _before_the_odor(study, rows)]))
    if doubtful := learnable and bool(findings):
        sentences.append("Take care: the day of measuring may be what is recognised.")
    return Result(
        summary=" ".join(filter(None, sentences)),
        metrics=metrics,
        findings=[*findings, *study.findings],
        tables={"trials": as_columns(rows)},
        details={"classes": classes, "doubtful": doubtful or not learnable},
    )


def _of(rows: list[dict[str, Any]], role: str) -> list[dict[str, Any]]:
    return [row for row in rows if row["role"] == role]


def _before_the_odor(study: Study, rows: list[dict[str, Any]]) -> Finding | None:
    clean_air_s = min((s.clean_air_s or 0 for s in study.surveys if s.has_curves), default=0)
    if not any(
        row["label"] <= clean_air_s and row["skill_low"] > 0 for row in _of(rows, "duration")
    ):
        return None
    message = f"The first {clean_air_s:.3g} s, before any odor arrives, do better than guessing."
    return Finding("clean-air-predicts-label", message, "serious", REMEASURE)


def _shortest(durations: list[dict[str, Any]], whole: dict[str, Any]) -> float:
    """The earliest end after which every longer recording is as good too: one lucky dip or peak
    must not shorten anyone's protocol."""
    worse = [i for i, row in enumerate(durations[:-1]) if row["skill"] < whole["skill"] - _AS_GOOD]
    return float(durations[worse[-1] + 1 if worse else 0]["label"])


def _outlook(sizes: list[dict[str, Any]]) -> str:
    if len(sizes) < 3:
        return ""
    if sizes[-1]["skill"] - sizes[-3]["skill"] > _AS_GOOD:
        return "More samples would still help."
    return "Half the samples do about as well, so more of the same would add little."
