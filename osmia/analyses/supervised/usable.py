"""Which samples and channels a study can use, with a word on each that it cannot."""

from dataclasses import replace

import numpy as np

from osmia.analyses.supervised.spec import StudySpec
from osmia.data import Block, Samples
from osmia.errors import InputError
from osmia.findings import Finding, counted, name_some
from osmia.signals.survey import Survey


def on_arrays(samples: Samples, names: tuple[str, ...]) -> Samples:
    if unknown := [name for name in names if name not in samples.blocks]:
        raise InputError(
            f"There is no array {name_some(unknown)}. There is {name_some(samples.blocks)}.",
            field="arrays",
        )
    return replace(samples, blocks={name: samples.blocks[name] for name in names or samples.blocks})


def usable_rows(samples: Samples, spec: StudySpec, findings: list[Finding]) -> np.ndarray:
    """Ordinary samples that have the target, and a reading on every array."""
    reasons = {"being blanks or references": [role != "sample" for role in samples.roles]}
    for name in filter(None, (*spec.targets, spec.validation.by)):
        reasons[f"having no {name}"] = [value is None for value in samples.texts(name)]
    for name, block in samples.blocks.items():
        reasons[f"having no reading on {name}"] = unmeasured(block)
    usable = np.ones(len(samples), dtype=bool)
    for reason, flags in reasons.items():
        if len(rows := np.flatnonzero(usable & flags)):
            usable[rows] = False
            named = name_some(samples.keys[row] for row in rows)
            message = f"Left out for {reason}: {counted(len(rows), 'sample')} ({named})."
            if not usable.any():
                way_out = " Choose arrays that share samples." * (len(samples.blocks) > 1)
                raise InputError(f"No sample is left to analyse. {message}{way_out}")
            findings.append(Finding("samples-left-out", message, "note"))
    return np.flatnonzero(usable)


def unmeasured(block: Block) -> list[bool]:
    sensors = np.array(block.array.sensors)
    return [m is None or _is_empty(m.values, sensors) for m in block.measurements]


def _is_empty(values: np.ndarray, sensors: np.ndarray) -> bool:
    return (
        values.item(sensors[0]) != values.item(sensors[0]) and np.isnan(values[..., sensors]).all()
    )


def survey_findings(samples: Samples, surveys: dict[str, Survey]) -> list[Finding]:
    if not any(survey.sensors for survey in surveys.values()):
        faults = [f"{n} {why}" for s in surveys.values() for n, why in s.set_aside.items()]
        raise InputError(f"No sensor can be used: {name_some(faults)}.")
    findings = []
    for name, survey in surveys.items():
        if survey.set_aside:
            faults = [f"{channel} {why}" for channel, why in survey.set_aside.items()]
            message = f"Set aside on {name}: {name_some(faults, 12)}."
            findings.append(Finding("constant-channel", message, "note"))
        measured = zip(samples.keys, samples.blocks[name].measurements, strict=True)
        if short := [key for key, m in measured if m and survey.frame.ends_early(m)]:
            message = (
                f"Recordings were compared over {survey.frame.duration_s:.4g} s. The last reading "
                f"was held for those that end sooner: {name_some(short)}."
            )
            step = "Exclude them if they were cut off."
            findings.append(Finding("short-recordings", message, "warning", step))
        findings += _cut_short(samples.blocks[name], survey)
    return findings


def _cut_short(block: Block, survey: Survey) -> list[Finding]:
    if not survey.has_curves:
        return []
    usual = np.median([survey.frame.covered_s(m) for m in block.measurements if m])
    if survey.frame.duration_s >= 0.8 * usual:
        return []
    message = (
        f"Most recordings last {usual:.4g} s, but all were compared over the first "
        f"{survey.frame.duration_s:.4g} s, where the shorter ones end."
    )
    return [
        Finding("recordings-cut", message, "warning", "Exclude the shorter ones to use it all.")
    ]
