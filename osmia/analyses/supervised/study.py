"""Samples made ready to learn from: targets, groups, splits and surveyed arrays."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from osmia import limits
from osmia.analyses.supervised.replicates import STRETCH, replicate_groups
from osmia.analyses.supervised.spec import StudySpec
from osmia.analyses.supervised.usable import on_arrays, survey_findings, usable_rows
from osmia.data import Samples
from osmia.data.attributes import sorted_values
from osmia.errors import InputError
from osmia.findings import Finding, counted, name_some
from osmia.health.design import Design
from osmia.health.timing import label_follows_time
from osmia.signals.extractor import FeatureExtractor
from osmia.signals.features import Features
from osmia.signals.survey import Survey
from osmia.signals.tables import Tables
from osmia.validation.schemes import Validation
from osmia.validation.splits import Split, make_splits

_FEWEST_FOR_A_QUANTITY = 4


@dataclass(frozen=True)
class Study:
    """`y` is `[sample][target]`: positions in `classes` or, where there are none, quantities."""

    spec: Any
    samples: Samples
    classes: list[str] | None
    y: np.ndarray
    group: str | None
    groups: np.ndarray
    validation: Validation
    extractor: FeatureExtractor
    findings: list[Finding]

    @classmethod
    def of(cls, given: Samples, spec: StudySpec, *, classes: bool) -> "Study":
        findings: list[Finding] = []
        given = on_arrays(given, spec.arrays)
        rows = usable_rows(given, spec, findings)
        samples = given.take(rows)
        if classes and spec.validation.scheme == "leave-one-level-out":
            message = "A class that is left out cannot be named. Leave one group out instead."
            raise InputError(message, field="validation.scheme")
        names, y = _classes(samples, spec.targets[0]) if classes else _quantities(samples, spec)
        group, groups = replicate_groups(samples, spec, y, findings)
        validation = _feasible(spec.validation, names, y[:, 0], group, groups, findings)
        blanks = [row for row, role in enumerate(given.roles) if role == "blank"]
        extractor = FeatureExtractor().fit(samples, blanks=given.take(blanks))
        findings += survey_findings(samples, extractor.surveys_)
        return cls(spec, samples, names, y, group, groups, validation, extractor, findings)

    @property
    def surveys(self) -> list[Survey]:
        return list(self.extractor.surveys_.values())

    @property
    def array_names(self) -> list[str]:
        """Of the arrays that have a usable sensor."""
        return [name for name, survey in self.extractor.surveys_.items() if survey.sensors]

    @property
    def has_curves(self) -> bool:
        return any(survey.has_curves for survey in self.surveys)

    @property
    def has_baseline(self) -> bool:
        return any(survey.has_baseline for survey in self.surveys)

    @property
    def duration_s(self) -> float:
        """Of the shortest array's curves."""
        return min((s.frame.duration_s for s in self.surveys if s.has_curves), default=0.0)

    def timing(self, target: str) -> Finding | None:
        """Whether `target` follows the day or the order of measuring."""
        design = Design.of(self.samples, target)
        labels = [design.names[code] if code >= 0 else None for code in design.classes]
        # Stretches of time are groups for the very reason that the target follows time.
        groups = None if self.group == STRETCH else self.groups
        return label_follows_time(design.timeline, labels, groups)

    def splits(self, y: np.ndarray, *, check: bool = True) -> list[Split]:
        by = self.validation.by
        periods = self.samples.texts(by) if by else []
        splits = make_splits(self.validation, y, self.groups, periods, self.spec.seed)
        for split in splits:
            if check and np.ptp(y[split.train]) == 0:
                raise InputError(
                    f"Testing {split.name or self.samples.keys[split.test[0]]} leaves only one "
                    f"value of {self.spec.targets[0]} to train on. Choose another way to split.",
                    field="validation",
                )
        return splits

    def tables(self, views: Iterable[Features]) -> Tables:
        return self.extractor.with_views(views).transform(self.samples)

    def fingerprint(self, splits: list[Split]) -> str:
        """Equal for runs that tested the same samples, with the same answers, in the same folds."""
        digest = hashlib.sha256(repr((self.samples.keys, self.classes)).encode())
        for array in (self.y, self.groups, *(split.test for split in splits)):
            digest.update(array.astype("<f8").tobytes() + b"|")
        return digest.hexdigest()


def _classes(samples: Samples, target: str) -> tuple[list[str], np.ndarray]:
    labels = samples.texts(target)
    classes = sorted_values(labels)
    if len(classes) < 2:
        raise InputError(
            f"Every sample has {target} = {classes[0]}, so there is nothing to tell apart. "
            "Add samples of another class.",
            field="target",
        )
    if len(classes) > limits.CLASSES:
        raise InputError(
            f"{target} has {len(classes):,} values; the limit is {limits.CLASSES} classes. "
            "If it is a quantity, run a quantification.",
            field="target",
        )
    position: dict[str | None, int] = {name: i for i, name in enumerate(classes)}
    return classes, np.array([[position[label]] for label in labels])


def _quantities(samples: Samples, spec: StudySpec) -> tuple[None, np.ndarray]:
    y = np.column_stack([samples.numbers(name) for name in spec.targets])
    for name, values in zip(spec.targets, y.T, strict=True):
        if np.ptp(values) == 0:
            message = f"Every sample has {name} = {values[0]:g}, so there is nothing to learn."
            raise InputError(message, field="target")
    return None, y


def _feasible(
    validation: Validation,
    classes: list[str] | None,
    y: np.ndarray,
    group: str | None,
    groups: np.ndarray,
    findings: list[Finding],
) -> Validation:
    """The validation with no more folds than the smallest class can fill."""
    if validation.scheme in ("holdout", "forward"):
        return validation
    unit = group or "distinct sample"
    units = f"groups by {group}" if group else "distinct samples"
    if classes is None:
        fewest, subject = int(groups.max()) + 1, "The study"
        if fewest < (3 if group or len(y) > fewest else _FEWEST_FOR_A_QUANTITY):
            raise InputError(
                f"A fair test is impossible with only {counted(fewest, unit, units)}. Measure more."
            )
    else:
        counts = np.bincount(np.unique(np.column_stack([y, groups]), axis=0)[:, 0])
        fewest, subject = int(counts.min()), f"The class {classes[counts.argmin()]}"
        if fewest < 2:
            lone = name_some(classes[i] for i in np.flatnonzero(counts < 2))
            raise InputError(
                f"A fair test is impossible: there is only one {unit} for {lone}, and it cannot be "
                "both learned from and tested. Measure another, or exclude that class."
                + (f" If {group} does not mark replicates, choose to split them." if group else ""),
                field="validation",
            )
    if validation.scheme != "kfold" or fewest >= validation.folds:
        return validation
    # Two folds would halve the training set for the sake of one small class.
    folds = min(max(fewest, 3), validation.folds, int(groups.max()) + 1)
    message = f"{subject} has only {counted(fewest, unit, units)}, so {folds} folds were used."
    findings.append(Finding("fewer-folds", message, "warning", "Measure more of it."))
    return validation.model_copy(update={"folds": folds})
