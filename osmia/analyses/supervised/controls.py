"""Trials that ought to fail: they get everything but the odor."""

from dataclasses import replace

import numpy as np

from osmia.analyses.supervised.study import Study
from osmia.analyses.supervised.trials import Trial
from osmia.recipes.auto import probe
from osmia.recipes.recipe import Contender
from osmia.signals.extractor import AMBIENT
from osmia.signals.features import Features, TimeWindow

CONTROLS = {
    "clean_air": "Clean air alone, processed as the response is",
    "clean_air_raw": "Clean air alone, as measured",
    "ambient": "Ambient channels alone",
    "gaps": "Which readings are missing, alone",
}
_REPEATS = 2
_RAW = Features(baseline="level", kinds=("means",), segments=1, source="clean-air")
_GAPS = Features(source="gaps")


def control_trials(study: Study, main: Trial) -> list[Trial]:
    """On the first repeats of the main trial's own splits."""
    classes = study.classes is not None
    controls: dict[str, Contender] = {}
    if any(survey.has_baseline and survey.clean_air_s for survey in study.surveys):
        controls["clean_air"] = _on_clean_air(main.contenders[0])
    if study.has_baseline:
        controls["clean_air_raw"] = probe(_RAW, classes=classes)
    if any(survey.frame.array.ambient for survey in study.surveys):
        controls["ambient"] = probe(AMBIENT, classes=classes)
    if any(survey.has_gaps for survey in study.surveys):
        controls["gaps"] = probe(_GAPS, classes=classes)
    splits = [split for split in main.splits if split.repeat < _REPEATS]
    return [
        replace(main, role=role, contenders=[replace(c, name=CONTROLS[role])], splits=splits)
        for role, c in controls.items()
    ]


def permutation_trials(study: Study, main: Trial) -> list[Trial]:
    """The headline's first repeat again, with the answers shuffled."""
    trials = []
    for index in range(study.spec.permutations):
        y = shuffled(main.y, study.groups, np.random.default_rng([study.spec.seed, index]))
        splits = [split for split in study.splits(y, check=False) if split.repeat == 0]
        if splits := [split for split in splits if np.ptp(y[split.train]) > 0]:
            trials.append(Trial("permutation", main.contenders[:1], y, splits, main.target))
    return trials


def shuffled(y: np.ndarray, groups: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Groups with one answer swap it as wholes. Groups with several are shuffled within."""
    first = np.unique(groups, return_index=True)[1]
    mixed = np.bincount(groups, y != y[first][groups]) > 0
    answers = y[first]
    answers[~mixed] = random.permutation(answers[~mixed])
    within = np.empty_like(y)
    within[np.argsort(groups, kind="stable")] = y[np.lexsort((random.random(len(y)), groups))]
    return np.where(mixed[groups], within, answers[groups])


def _on_clean_air(contender: Contender) -> Contender:
    moved = contender.with_features(source="clean-air", window=TimeWindow())
    distinct = dict.fromkeys(recipe.model_copy(update={"name": ""}) for recipe in moved.recipes)
    return replace(moved, recipes=tuple(distinct))
