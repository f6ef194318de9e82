"""Which samples must stay on the same side of every split."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from osmia.analyses.supervised.spec import StudySpec
from osmia.data import Samples
from osmia.data.groups import suggest_group
from osmia.findings import Finding, counted, name_some

# Short rows, and rows of a few whole numbers, can be equal by chance.
_DISTINCT_VALUES = 4


def replicate_groups(
    samples: Samples, spec: StudySpec, y: np.ndarray, findings: list[Finding]
) -> tuple[str | None, np.ndarray]:
    """The attribute that marks replicates, and each sample's group number.

    Copies of one measurement count as replicates too.
    """
    name = _attribute(samples, spec, findings)
    if spec.validation.ignore_groups:
        if name:
            message = f"Samples of the same {name} were split across folds, as asked."
            step = "Do not expect this score on new specimens."
            findings.append(Finding("replicates-split", message, "serious", step))
        return None, np.arange(len(samples))
    ties: list[Sequence[Hashable | None]] = [samples.texts(name)] if name else []
    if spec.validation.scheme == "leave-one-level-out":
        ties.append([tuple(row) for row in y.reshape(len(y), -1)])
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


def _attribute(samples: Samples, spec: StudySpec, findings: list[Finding]) -> str | None:
    if spec.validation.group:
        return spec.validation.group
    # A dataset's group can itself be what is asked for: which bottle is this?
    if samples.group in samples.attributes and samples.group not in spec.targets:
        return samples.group
    others = {name: v for name, v in samples.attributes.items() if name != spec.validation.by}
    name = suggest_group(others, spec.targets)
    if name and not spec.validation.ignore_groups:
        message = f"{name} looks like it marks replicates, so each {name} was kept in one fold."
        step = "If another attribute marks them, choose it for the dataset."
        findings.append(Finding("group-assumed", message, "note", step))
    return name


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
