"""Gathers a run's outputs into scores, and into what any report of it needs."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from osmia.analyses.supervised.run import Run
from osmia.analyses.supervised.trials import Outcome, Trial, by_trial, gather
from osmia.validation.fold import Fit
from osmia.validation.scores import HeldOut, Score, deviation, score


@dataclass(frozen=True)
class Tally:
    """One target. `scores` holds the headline, `other_level` and the controls, by role."""

    held_out: HeldOut
    outcomes: list[Outcome]
    scores: dict[str, Score]
    rows: list[dict[str, Any]]
    shuffled: list[float]
    permutation_p: float | None


def tally(run: Run, outputs: list[list[Outcome]]) -> list[Tally]:
    done = list(zip(run.trials, by_trial(run.trials, outputs), strict=True))
    return [
        _of_target(run, name, [pair for pair in done if pair[0].target == target])
        for target, name in enumerate(run.study.spec.targets)
    ]


def _of_target(run: Run, name: str, done: list[tuple[Trial, list[list[Outcome]]]]) -> Tally:
    groups = run.study.groups
    scores, rows, shuffled = {}, [], []
    for trial, outcomes in done:
        for position, (contender, own) in enumerate(zip(trial.contenders, outcomes, strict=True)):
            earned = score(gather(trial, own), groups)
            if trial.role == "permutation":
                shuffled.append(earned.fair)
                continue
            role = trial.role
            if role == "main":
                role = "other_level" if contender is run.other_level else "recipe"
                role = role if position else "headline"
            training = np.array([outcome.training_score for outcome in own])
            scores[role] = earned
            rows.append(
                {"target": name, "role": role, "name": contender.name, **asdict(earned)}
                | {"training": float(training.mean()), "training_deviation": deviation(training)}
            )
    main, (headline, *_) = done[0]
    permutation_p = None
    if shuffled:
        once = [split for split in main.splits if split.repeat == 0]
        first = gather(Trial("", [], main.y, once), headline[: len(once)])
        beaten = np.count_nonzero(np.array(shuffled) >= score(first, groups).fair)
        permutation_p = float((1 + beaten) / (1 + len(shuffled)))
    return Tally(gather(main, headline), headline, scores, rows, shuffled, permutation_p)


def as_columns(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    return {column: [row[column] for row in rows] for column in rows[0]}


def shared_arrays(run: Run, tallies: list[Tally]) -> dict[str, np.ndarray]:
    """Each tested sample's group and mean loss, with which runs are compared pair by pair."""
    return {
        "groups": run.study.groups[np.unique(tallies[0].held_out.rows)],
        "losses": np.stack([own.held_out.by_sample(own.held_out.losses) for own in tallies]),
    }


def shared_details(run: Run, tallies: list[Tally], model: Pipeline) -> dict[str, Any]:
    study, splits = run.study, run.trials[0].splits
    return {
        "targets": list(study.spec.targets),
        "sample_count": len(study.samples),
        "group": study.group,
        "group_count": int(study.groups.max()) + 1,
        "validation": study.validation.model_dump() | {"repeats": splits[-1].repeat + 1},
        "folds": study.fingerprint(list(splits)),
        "arrays": [
            {
                "name": survey.frame.array.name,
                "sensors": len(survey.sensors),
                "duration_s": survey.frame.duration_s,
                "rate_hz": survey.frame.rate_hz,
                "baseline_s": survey.frame.baseline_s,
                "clean_air_s": survey.clean_air_s,
            }
            for survey in study.surveys
        ],
        "blend": run.headline.blend,
        "tried": [recipe.model_dump(mode="json") for recipe in run.headline.recipes],
        "models": [_described(run, fit) for fit in model[-1].fits_],
        "shuffled": [own.shuffled for own in tallies],
        "permutation_p": [own.permutation_p for own in tallies],
    }


def _described(run: Run, fit: Fit) -> dict[str, Any]:
    """The final model's resolved recipe: which of those tried, with which settings."""
    return {
        "members": [
            {
                "recipe": run.headline.recipes.index(member.recipe),
                "settings": member.candidate,
                "weight": member.weight,
                "sharpness": member.sharpness,
            }
            for member in sorted(fit.members, key=lambda member: -member.weight)
        ],
        "losses": [None if losses is None else losses.tolist() for losses in fit.losses],
    }
