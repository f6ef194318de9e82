"""Which samples must stay on the same side of every split."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from osmia.analyses.supervised.spec import StudySpec
from osmia.data import Samples
from osmia.data.groups import suggest_group, without_counters
from osmia.errors import InputError
from osmia.findings import Finding, counted, name_some

# Short rows, and rows of a few whole numbers, can be equal by chance.
_DISTINCT_VALUES = 4
_STRETCHES = 10
STRETCH = "stretch of time"


def replicate_groups(
    samples: Samples, spec: StudySpec, y: np.ndarray, findings: list[Finding]
) -> tuple[str | None, np.ndarray]:
    """What marks replicates, and each sample's group number.

    Copies of one measurement count as replicates too.
    """
    name, specimens = _specimens(samples, spec, y, findings)
    ties: list[Sequence[Hashable | None]] = []
    if spec.validation.scheme == "leave-one-level-out":
        ties.append([tuple(row) for row in y])
    if spec.validation.ignore_groups:
        if name:
            message = f"Samples of the same {name} were split across folds, as asked."
            step = "Do not expect this score on new specimens."
            findings.append(Finding("replicates-split", message, "serious", step))
        return None, _joined(ties, len(y))
    if ties and _joined([*ties, specimens], len(y)).max() < 2 <= _joined(ties, len(y)).max():
        raise InputError(
            f"Each {name} spans several levels, so no level can be left out without splitting one. "
            "Leave one group out instead, or choose to split replicates.",
            field="validation",
        )
    ties.append(specimens)
    if name and (unknown := list(specimens).count(None)):
        message = f"{name} is not given for {counted(unknown, 'sample')}, so each stood alone."
        step = "Fill it in: replicates among them inflate the score."
        findings.append(Finding("group-missing", message, "warning", step))
    groups, with_copies = _joined(ties, len(y)), _joined([*ties, _contents(samples)], len(y))
    if merged := int(groups.max() - with_copies.max()):
        sizes = np.bincount(with_copies)[with_copies] > np.bincount(groups)[groups]
        copies = name_some(samples.keys[row] for row in np.flatnonzero(sizes))
        message = (
            f"{counted(merged, 'measurement')} repeat another value for value ({copies}). "
            "Copies were kept in the same fold."
        )
        findings.append(Finding("duplicate-samples", message, "warning", "Exclude the copies."))
    return name, with_copies


def _specimens(
    samples: Samples, spec: StudySpec, y: np.ndarray, findings: list[Finding]
) -> tuple[str | None, Sequence[Hashable | None]]:
    # A dataset's group can itself be what is asked for: which bottle is this?
    declared = samples.group in samples.attributes and samples.group not in spec.targets
    if name := spec.validation.group or (samples.group if declared else None):
        return name, samples.texts(name)
    periods = spec.validation.by if spec.validation.scheme == "forward" else None
    others = {name: values for name, values in samples.attributes.items() if name != periods}
    values: Sequence[Hashable | None] | None
    if name := suggest_group(others, spec.targets):
        values, reason = others[name], f"{name} looks like it marks replicates"
    elif values := _by_name(samples, spec.targets):
        name, reason = (
            "specimen",
            "Samples whose names differ only in a last number look like replicates",
        )
    elif not spec.validation.by and (values := _stretches_of_time(samples, y)):
        name, reason = STRETCH, "Samples that are close in time have nearly the same answer"
    else:
        return None, [None] * len(samples)
    if not spec.validation.ignore_groups:
        message = f"{reason}, so each {name} was kept in one fold."
        step = "If another attribute marks replicates, choose it for the dataset."
        findings.append(Finding("group-assumed", message, "note", step))
    return name, values


def _by_name(samples: Samples, targets: Sequence[str]) -> list[str | None] | None:
    """The keys without their counters, if that gives every answer two specimens or more."""
    stems = without_counters(samples.keys)
    answers = {name: samples.texts(name) for name in targets}
    pairs = set(zip(stems, zip(*answers.values(), strict=True), strict=True))
    if None in stems or min(Counter(answer for _, answer in pairs).values()) < 2:
        return None
    return stems if suggest_group({"": stems} | answers, targets) is not None else None


def _stretches_of_time(samples: Samples, y: np.ndarray) -> list[int] | None:
    """For a quantity that wanders, as in a monitoring log, neighbours in time are replicates."""
    if y.dtype.kind == "i" or not all(samples.times) or len(set(samples.times)) < 2 * _STRETCHES:
        return None
    order = np.argsort([time.timestamp() for time in samples.times if time], kind="stable")
    steps = np.diff(y[order], axis=0)
    # Independent values would step by twice their variance; prepared levels mostly not at all.
    wanders = ((steps**2).mean(axis=0) < y.var(axis=0)) & ((steps != 0).mean(axis=0) > 0.5)
    return (np.argsort(order) * _STRETCHES // len(y)).tolist() if wanders.any() else None


def _contents(samples: Samples) -> list[Hashable | None]:
    first_with: dict[int, list[np.ndarray]] = {}
    contents: list[Hashable | None] = []
    for measurements in zip(
        *(block.measurements for block in samples.blocks.values()), strict=True
    ):
        values = [m.values for m in measurements if m is not None]
        key = hash(tuple(part.tobytes() for part in values))
        is_copy = first_with.setdefault(key, values) is not values
        by_chance = is_copy and len(np.unique(np.concatenate(values, None))) < _DISTINCT_VALUES
        contents.append(None if by_chance else key)
    return contents


def _joined(ties: Sequence[Sequence[Hashable | None]], count: int) -> np.ndarray:
    """Samples that share a value in any of the lists get the same number."""
    links = [list(range(count))]
    for values in ties:
        first: dict[Hashable, int] = {}
        links.append([i if v is None else first.setdefault(v, i) for i, v in enumerate(values)])
    ends = np.tile(np.arange(count), len(links)), np.concatenate(links)
    return connected_components(coo_array((np.ones(len(ends[0])), ends)), directed=False)[1]
